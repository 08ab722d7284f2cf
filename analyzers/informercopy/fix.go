package informercopy

import "golang.org/x/tools/go/analysis"

func (b bug) fix(*analysis.Pass) (string, []analysis.TextEdit) {
	return "copy the object with DeepCopy before changing it", nil
}
