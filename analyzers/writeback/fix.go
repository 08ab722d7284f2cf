package writeback

import "golang.org/x/tools/go/analysis"

func (e erasure) fix(*analysis.Pass) (string, []analysis.TextEdit) {
	return "save the pending part before the call, and restore it afterwards", nil
}

func (u prefilledUpsert) fix(*analysis.Pass) (string, []analysis.TextEdit) {
	return "set the desired state inside the mutate function", nil
}
