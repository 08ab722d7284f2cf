package aliascompare

import "golang.org/x/tools/go/analysis"

func (b bug) fix(*analysis.Pass) (string, []analysis.TextEdit) {
	return "take a deep copy of the old value before the change", nil
}
