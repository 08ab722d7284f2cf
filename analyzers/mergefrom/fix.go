package mergefrom

import "golang.org/x/tools/go/analysis"

func (b bug) fix(*analysis.Pass) (string, []analysis.TextEdit) {
	return "take the base with DeepCopy before the first change", nil
}
