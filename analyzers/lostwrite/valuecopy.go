package lostwrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A copyEdit is the assignment of a field in a by-value copy.
type copyEdit struct {
	*query.ValueCopy
	query.Change
	edit query.FieldAccess
	in   *rule.Inquiry
}

func (e copyEdit) Events() []*timeline.Event { return []*timeline.Event{e.Event} }

// findValueCopies reports the first edit of each copy that nothing sees.
func findValueCopies(in *rule.Inquiry, fn *ssa.Function) {
	for _, copied := range query.ValueCopies(in.Package, fn) {
		var lost []query.Change
		for _, edit := range copied.Edits {
			write := &timeline.Event{Chain: in.Hop(edit.Instruction), Site: edit.Instruction}
			if e := (copyEdit{copied, query.Change{Event: write, Field: edit.Field}, edit, in}); !editExcuses.Cover(in, e) {
				lost = append(lost, e.Change)
			}
		}
		if len(lost) > 0 {
			slices.SortFunc(lost, func(a, b query.Change) int { return a.Chain.Compare(b.Chain.Position) })
			in.Report(reportValueCopy(in, copied, lost))
		}
	}
}

func reportValueCopy(in *rule.Inquiry, copied *query.ValueCopy, lost []query.Change) rule.Report {
	name, declared := copied.Variable.Comment, trace.PositionOf(in.Pass.Fset, copied.Variable.Pos())
	original := originalOf(syntax.Enclosing(in.Pass, declared))
	steps := []trace.Step{{Position: declared, Note: name + " is a copy of " + original}}
	for _, change := range lost {
		steps = append(steps, change.Chain.Steps(syntax.Actor(change.Chain)+" writes "+placeIn(name, change)+", which nothing reads afterwards")...)
	}
	proposal := pointAtOriginal(in, copied, declared, lost[0].Chain.Position)
	return rule.Report{
		Check: valueCopy,
		At:    lost[0].Chain.Position,
		Message: fmt.Sprintf("%s is a copy of %s, so the change to %s is lost",
			name, original, placeIn(name, lost[0])),
		Trace:   steps,
		Writes:  lost,
		Remedy:  proposal.Remedy,
		Edits:   proposal.Edits,
		Assumes: proposal.Assumes,
	}
}

func placeIn(variable string, change query.Change) string {
	if len(change.Field) == 0 {
		return variable
	}
	return variable + "." + change.Field.String()
}

// originalOf names what a variable is copied from, given the nodes around its declaration.
func originalOf(declaration []ast.Node) string {
	original := ""
	if len(declaration) > 1 {
		switch parent := declaration[1].(type) {
		case *ast.RangeStmt:
			original = "an element of " + types.ExprString(parent.X)
		case *ast.AssignStmt:
			if i := slices.IndexFunc(parent.Lhs, func(name ast.Expr) bool { return name == declaration[0] }); i >= 0 {
				original = types.ExprString(parent.Rhs[min(i, len(parent.Rhs)-1)])
			}
		case *ast.Field:
			original = "the caller's " + types.ExprString(parent.Type)
		}
	}
	return cmp.Or(original, "a part of an API object")
}

// tidiesCopy reports whether the edit sets a reference to nil whose value has been taken out of the copy.
func (e copyEdit) tidiesCopy() bool {
	store, ok := e.edit.Instruction.(*ssa.Store)
	return ok && ssax.IsZero(store.Val) && !ssax.Is[*types.Basic](store.Val.Type()) && e.IsRead(e.edit.Field)
}

// isRepeatedInList reports whether the function goes on to assign the same field in an element of the list that the copy is from.
func (e copyEdit) isRepeatedInList() bool {
	own, ok := e.edit.Instruction.(*ssa.Store)
	return ok && slices.ContainsFunc(query.Afterwards(own), func(instr ssa.Instruction) bool {
		store, ok := instr.(*ssa.Store)
		return ok && e.IsInOriginal(store.Addr, e.edit.Field)
	})
}
