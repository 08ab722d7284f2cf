package specmutation

import "golang.org/x/tools/go/analysis"

func (b *bug) fix(*analysis.Pass) (string, []analysis.TextEdit) {
	return "change a copy of the object, or save the metadata before changing the spec", nil
}
