package fix

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A Bracket is lines to run around a call that is given an object.
type Bracket struct {
	Call          *ast.CallExpr
	Object        Place
	Before, After []string
	// Instead, if set, is the call to make in its place.
	Instead string
	// OnFailure has the lines after the call come before the handling of its error too.
	OnFailure bool
	// Rank sets the name of a variable for the error apart from those of other brackets.
	Rank int
}

// Bracket voids the fix if the call's statement uses the object elsewhere, where neither
// the lines before nor those after would be sure to have run.
func (f *Draft) Bracket(b Bracket) {
	stmt := f.Leading(b.Call)
	if stmt == nil || f.isUsedBeside(b, stmt) {
		f.void = true
		return
	}
	if !f.standsAlone(b.Call, stmt) {
		f.crowded = append(f.crowded, f.Line(b.Call))
	}
	if isHoisted := len(b.After) > 0 && f.isHoistable(b.Call); b.Instead != "" && !isHoisted {
		f.Replace(b.Call, b.Instead)
	}
	if len(b.After) > 0 {
		switch stmt := stmt.(type) {
		case *ast.ReturnStmt:
			b.Before = append(slices.Clone(b.Before), f.beforeReturn(b, stmt)...)
		case *ast.IfStmt:
			f.inEachArm(b, stmt)
		default:
			if b.OnFailure {
				f.InsertAfter(stmt, b.After...)
			} else {
				f.InsertAfter(f.WithErrorCheck(stmt), b.After...)
			}
		}
	}
	if len(b.Before) > 0 {
		f.InsertBefore(stmt, b.Before...)
	}
}

// WeighBrackets records what is assumed of the statements that run more than their call between the lines of a bracket.
func (f *Draft) WeighBrackets(doubts *Doubts) {
	doubts.If(len(f.crowded) > 0, "that the rest of %s does not read the object under another name", Lines(f.crowded))
}

// standsAlone reports whether the statement, up to its body, reads no memory but for the call's own operands.
func (d *Decl) standsAlone(call *ast.CallExpr, stmt ast.Stmt) bool {
	for node := range ast.Preorder(stmt) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			return true
		case *ast.CallExpr:
			if node != call && !d.callsLibraryFunction(node) && (len(node.Args) > 0 || !types.IsInterface(d.TypeOf(node))) {
				return false
			}
		case *ast.SelectorExpr:
			if d.selectsField(node) && !types.IsInterface(d.TypeOf(node)) {
				return false
			}
		case *ast.IndexExpr, *ast.StarExpr:
			return false
		}
	}
	return true
}

func (d *Decl) isUsedBeside(b Bracket, stmt ast.Stmt) bool {
	end := stmt.End()
	if branch, ok := stmt.(*ast.IfStmt); ok {
		end = branch.Body.Pos()
	}
	return slices.ContainsFunc(d.Uses(b.Object), func(use ast.Expr) bool {
		isReturned := d.Parent(use) == stmt && Is[*ast.ReturnStmt](stmt) && (d.isHoistable(b.Call) || ssax.Is[*types.Pointer](d.TypeOf(use)))
		return stmt.Pos() <= use.Pos() && use.Pos() < end && !Within(use, b.Call) && !isReturned
	})
}

// IsOnlyCall reports whether nothing else is called between the start of the call's
// statement and its end or, for an if statement, its body. Calls in the arguments do not count,
// nor do a library's functions, which test or wrap the error.
func (d *Decl) IsOnlyCall(call *ast.CallExpr) bool {
	stmt := d.Leading(call)
	if stmt == nil {
		return false
	}
	for node := range ast.Preorder(stmt) {
		if branch, ok := stmt.(*ast.IfStmt); ok && node == branch.Body {
			break
		}
		if other, ok := node.(*ast.CallExpr); ok && !Within(other, call) && !d.callsLibraryFunction(other) {
			return false
		}
	}
	return true
}

func (d *Decl) callsLibraryFunction(call *ast.CallExpr) bool {
	fn, ok := d.Callee(call).(*types.Func)
	return ok && fn.Signature().Recv() == nil && fn.Pkg() != d.pass.Pkg && model.IsWellKnown(fn.Pkg().Path())
}

func (d *Decl) isHoistable(call *ast.CallExpr) bool {
	return Is[*ast.ReturnStmt](d.Parent(call)) && ssax.IsError(d.TypeOf(call)) && d.IsOnlyCall(call)
}

// beforeReturn returns the lines that have b.After run between the call and the caller.
func (f *Draft) beforeReturn(b Bracket, stmt *ast.ReturnStmt) []string {
	if f.isHoistable(b.Call) {
		err := f.Name("err", b.Rank)
		if err != "err" {
			err = f.Name("saveErr", b.Rank)
		}
		f.Replace(b.Call, err)
		return append([]string{err + " := " + cmp.Or(b.Instead, f.Text(b.Call))}, b.After...)
	}
	// The return statement sets a named result before the deferred lines use it.
	f.void = f.void || b.Object.Var.Kind() == types.ResultVar && len(stmt.Results) > 0
	return []string{"defer func() { " + strings.Join(b.After, "; ") + " }()"}
}

// inEachArm has b.After run once, whichever way the if statement takes.
func (f *Draft) inEachArm(b Bracket, branch *ast.IfStmt) {
	atStart := func(arm ast.Stmt) {
		if list := Statements(arm); len(list) > 0 {
			f.InsertBefore(list[0], b.After...)
		} else {
			f.void = true
		}
	}
	if b.OnFailure || !f.testsForError(branch) {
		atStart(branch.Body)
	}
	switch {
	case branch.Else != nil:
		atStart(branch.Else)
	case IsExit(branch.Body):
		f.InsertAfter(branch, b.After...)
	default:
		indent := "\n" + f.indent(branch.Pos())
		f.add(branch.End(), branch.End(), " else {"+indent+"\t"+strings.Join(b.After, indent+"\t")+indent+"}")
	}
}

// testsForError reports whether the body of an if statement runs only if an error is not nil.
func (d *Decl) testsForError(branch *ast.IfStmt) bool {
	test, ok := branch.Cond.(*ast.BinaryExpr)
	return ok && test.Op == token.NEQ && d.Types[test.Y].IsNil() && ssax.IsError(d.TypeOf(test.X))
}

// WithErrorCheck returns the statement after stmt if that checks the error which stmt assigns, and else stmt.
func (d *Decl) WithErrorCheck(stmt ast.Stmt) ast.Stmt {
	next := d.Following(stmt)
	if len(next) == 0 || !d.IsErrorCheck(next[0]) {
		return stmt
	}
	check := next[0].(*ast.IfStmt)
	if err, ok := d.PlaceOf(check.Cond.(*ast.BinaryExpr).X); ok && check.Init == nil && Is[*ast.AssignStmt](stmt) && d.Mentions(stmt, err) {
		return check
	}
	return stmt
}

// Argument returns the only argument of call that points to a t, without its &,
// if that is a place. Otherwise it returns nil.
func (d *Decl) Argument(call *ast.CallExpr, t types.Type) ast.Expr {
	matches := slices.DeleteFunc(slices.Clone(call.Args), func(arg ast.Expr) bool {
		return t == nil || !types.Identical(ssax.Indirect(d.TypeOf(arg)), t)
	})
	if len(matches) != 1 {
		return nil
	}
	if _, ok := d.PlaceOf(matches[0]); !ok {
		return nil
	}
	return Bare(matches[0])
}
