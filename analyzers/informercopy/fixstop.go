package informercopy

import (
	"go/ast"
	"slices"

	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A stop is the point for a copy: before a statement, or after it.
type stop struct {
	stmt  ast.Stmt
	after bool
}

// stopAfter returns the latest point at which a copy of place is as good as one
// taken at its binding. That is past the error checks, and spares the paths that only read.
func (in entry) stopAfter(binding ast.Node, place fix.Place, write ast.Stmt) (stop, bool) {
	var at stop
	switch binding := binding.(type) {
	case *ast.Ident:
		at = in.sink(bodyAround(in.Decl, binding), place)
	case *ast.CaseClause:
		at = in.sink(binding.Body, place)
	case *ast.RangeStmt:
		at = in.sink(binding.Body.List, place)
	case ast.Stmt:
		if binding != write {
			at = in.sinkFrom(binding, place, write)
		}
	}
	return at, at.stmt != nil && (at.after || in.Sees(at.stmt, place))
}

// bodyAround returns the statements of the function that declares a parameter.
func bodyAround(d *fix.Decl, param *ast.Ident) []ast.Stmt {
	switch fn := d.Parent(fix.Enclosing[*ast.FuncType](d, param)).(type) {
	case *ast.FuncDecl:
		return fn.Body.List
	case *ast.FuncLit:
		return fn.Body.List
	}
	return nil
}

func (in entry) sinkFrom(binding ast.Stmt, place fix.Place, write ast.Stmt) stop {
	if branch, ok := in.Parent(binding).(*ast.IfStmt); ok {
		if arm := in.armWith([]ast.Stmt{write}, branch, place, binding); arm != nil {
			return in.sink(arm.List, place)
		}
		if !in.canPass(branch, place, binding) {
			return stop{}
		}
		binding = branch
	}
	if in.Listed(binding) != binding {
		return stop{}
	}
	if fix.Within(in.Declaration(place), in.Parent(binding)) || fix.Within(write, in.Parent(binding)) && in.holdsAllWrites(in.Parent(binding), place) {
		return in.sink(in.Following(binding), place)
	}
	// The variable lives on after this block, so the copy must be on every way out but an error's.
	if next := in.Following(binding); len(next) > 0 && in.IsErrorCheck(next[0]) && in.canPass(next[0], place, nil) {
		binding = next[0]
	}
	return stop{binding, true}
}

func (in entry) holdsAllWrites(block ast.Node, place fix.Place) bool {
	return !slices.ContainsFunc(in.writes, func(write ast.Stmt) bool { return !fix.Within(write, block) }) &&
		!in.Repeats(block, in.Declaration(place))
}

func (in entry) sink(list []ast.Stmt, place fix.Place) stop {
	for _, stmt := range list {
		if in.canPass(stmt, place, nil) {
			continue
		}
		if branch, ok := stmt.(*ast.IfStmt); ok {
			if arm := in.armWith(in.writes, branch, place, nil); arm != nil {
				if inner := in.sink(arm.List, place); inner.stmt != nil && in.Sees(inner.stmt, place) {
					return inner
				}
			}
		}
		return stop{stmt: stmt}
	}
	return stop{}
}

// armWith returns the arm of branch that holds all the writes, if nothing exposes
// or assigns the place on the way into it.
func (in entry) armWith(writes []ast.Stmt, branch *ast.IfStmt, place fix.Place, binding ast.Stmt) *ast.BlockStmt {
	if slices.ContainsFunc(slices.Concat(in.references(place), in.Assignments(place)), func(use ast.Expr) bool {
		return branch.Pos() <= use.Pos() && use.Pos() < branch.Body.Pos() && !fix.Within(use, binding)
	}) {
		return nil
	}
	for _, arm := range []ast.Stmt{branch.Body, branch.Else} {
		if slices.ContainsFunc(writes, func(write ast.Stmt) bool { return !fix.Within(write, arm) }) {
			continue
		}
		if next, ok := arm.(*ast.IfStmt); ok {
			return in.armWith(writes, next, place, nil)
		}
		block, _ := arm.(*ast.BlockStmt)
		return block
	}
	return nil
}

// canPass reports whether the copy may wait until after stmt.
func (in entry) canPass(stmt ast.Stmt, place fix.Place, binding ast.Stmt) bool {
	if fix.Is[*ast.LabeledStmt](stmt) || in.holdsWrite(stmt) {
		return false
	}
	matters := func(use ast.Expr) bool {
		return fix.Within(use, stmt) && !fix.Within(use, binding) && !in.isOnWayOut(use, stmt, place)
	}
	return !slices.ContainsFunc(in.references(place), matters) &&
		!slices.ContainsFunc(in.Assignments(place), func(target ast.Expr) bool { return matters(target) && !in.isFresh(target) }) &&
		!slices.ContainsFunc(in.Uses(place), func(use ast.Expr) bool { return matters(use) && isInClosure(in.Decl, use, stmt) })
}

func isInClosure(d *fix.Decl, node, outer ast.Node) bool {
	closure := fix.Enclosing[*ast.FuncLit](d, node)
	return closure != nil && fix.Within(closure, outer)
}

func (in entry) holdsWrite(node ast.Node) bool {
	return slices.ContainsFunc(in.writes, func(write ast.Stmt) bool { return fix.Within(write, node) })
}

// isOnWayOut reports whether use is in a branch of stmt that leaves, and takes the object to no write.
func (in entry) isOnWayOut(use ast.Expr, stmt ast.Stmt, place fix.Place) bool {
	if isInClosure(in.Decl, use, stmt) || in.isStored(use) && in.Repeats(stmt, in.Root) || in.Repeats(use, stmt) {
		return false
	}
	for outer := range in.Outward(use) {
		if outer == stmt {
			break
		}
		if fix.IsExit(outer) {
			return !in.Repeats(stmt, in.Declaration(place))
		}
	}
	return false
}

// isStored reports whether the statement around a use assigns the object to something.
func (in entry) isStored(use ast.Expr) bool {
	assignment, ok := fix.Enclosing[ast.Stmt](in.Decl, use).(*ast.AssignStmt)
	return ok && slices.ContainsFunc(assignment.Lhs, in.aliases.MayHave)
}

// isFresh reports whether target gets a value that is harmless to copy as well. A
// hand-made Unstructured may hold values on which DeepCopy panics.
func (in entry) isFresh(target ast.Expr) bool {
	value := fix.Bare(in.Assigned(target))
	return fix.Is[*ast.TypeAssertExpr](value) && in.aliases.Has(target) || fix.Is[*ast.CompositeLit](value) && !model.IsUnstructured(in.TypeOf(value))
}
