package rewrite

import (
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

var errConflict = errors.New("it conflicts with another fix; run -fix again")

// A merge gathers the fixes of one file that can be applied together.
type merge struct {
	original text
	edits    []udiff.Edit
	edited   string // the plain form with the edits applied
}

// add takes a whole fix or none of it.
func (m *merge) add(fix finding.Fix) error {
	var own, unshared []udiff.Edit
	for _, e := range fix.AnyEdits() {
		if e.Start < 0 || e.End < e.Start || e.End > len(m.original.saved) {
			return errors.New("it reaches outside the file")
		}
		edit := udiff.Edit{Start: m.original.plainOffset(e.Start), End: m.original.plainOffset(e.End), New: toLF(e.Text)}
		own = append(own, edit)
		if !slices.Contains(m.edits, edit) {
			unshared = append(unshared, edit)
		}
	}
	if _, err := m.apply(own); err != nil {
		return fmt.Errorf("it would break the file: %w", err)
	}
	together := slices.Concat(m.edits, unshared)
	edited, err := m.apply(together)
	if err != nil {
		return errConflict
	}
	m.edits, m.edited = together, edited
	return nil
}

// apply rejects edits that overlap, and those that leave a syntax error or
// declare one name twice, as two fixes far apart in a function can.
func (m *merge) apply(edits []udiff.Edit) (string, error) {
	edited, err := udiff.Apply(m.original.plain, edits)
	if err != nil {
		return "", err
	}
	_, err = parser.ParseFile(token.NewFileSet(), "", edited, parser.DeclarationErrors)
	return edited, err
}
