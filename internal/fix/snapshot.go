package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/query"
)

// First returns the earliest statement that makes one of the changes. It returns
// nil if there is none, or if one of them is made outside the declaration.
func (d *Decl) First(changes []query.Change) ast.Stmt {
	var first ast.Stmt
	for _, change := range changes {
		stmt := d.Stmt(change.Chain)
		if stmt == nil {
			return nil
		}
		if first == nil || stmt.Pos() < first.Pos() {
			first = stmt
		}
	}
	return first
}

// Happens reports whether the event may happen from the start of one node until another is evaluated.
func (d *Decl) Happens(e *timeline.Event, from, to ast.Node) bool {
	if call := d.Call(e.Chain); call != nil && Within(to, call) {
		return false
	}
	for hop := e.Chain; hop != nil; hop = hop.Next {
		if pos := d.pos(hop.Position); from.Pos() <= pos && pos < to.Pos() {
			return true
		}
	}
	return false
}

// SnapshotPoint returns the statement above which a copy of value can be taken
// for use, so that it lacks the change and all that follows. It returns nil if
// value would name something else there, or a reply refills the object on the way.
func (d *Decl) SnapshotPoint(f *query.Flow, object *timeline.Operand, value ast.Expr, change, use ast.Node) ast.Stmt {
	place, isPlain := d.Source(value)
	point := d.Above(change, use)
	if !isPlain || point == nil || Within(use, point) || use.Pos() < point.Pos() || d.Repeats(use, point) || !d.IsStable(place, point, use) {
		return nil
	}
	takesNil := Is[*ast.Ident](value) && ssax.Is[*types.Pointer](d.TypeOf(value))
	if !takesNil && d.IsTestedForNil(place, point, use) {
		return nil
	}
	if slices.ContainsFunc(f.Landmarks, func(e *timeline.Event) bool {
		return e.Replies() && d.Happens(e, point, use) && e.Subject.Related(*object)
	}) {
		return nil
	}
	return point
}
