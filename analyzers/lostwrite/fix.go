package lostwrite

import "golang.org/x/tools/go/analysis"

func (b bug) fix(*analysis.Pass) (string, []analysis.TextEdit) {
	return "pass the changed copy to the matching setter", nil
}
