package stalesave

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// fix begins each attempt with a Get. That is right only if the attempt makes all the changes itself.
func (a attempt) fix(name string) fix.Proposal {
	words := fix.Proposal{Remedy: "read " + name + " again at the start of each attempt, and make the changes after that"}
	attempt, isLiteral := a.flow.SSA.Syntax().(*ast.FuncLit)
	d := fix.DeclAt(a.in.Pass, a.save.Chain.Position)
	if !isLiteral || d == nil || a.loop != nil || a.repeater.Polls || len(a.stages) > 1 || a.otherRead() != nil || !a.makesAllChanges() {
		return words
	}
	call := d.Call(a.save.Chain)
	if call == nil || !d.IsDirect(a.save.Chain) || a.save.Verb != model.Update || !a.save.Replies() {
		return words
	}
	client, first := readerOf(d, call), attempt.Body.List[0]
	if client == nil || slices.ContainsFunc([]ast.Expr{client, call.Args[0], call.Args[1]}, func(operand ast.Expr) bool { return !canRepeat(d, operand, first) }) {
		return words
	}
	draft, object := d.NewDraft(), d.Text(call.Args[1])
	get := fmt.Sprintf("%s.Get(%s, %s.ObjectKeyFromObject(%s), %s)", d.Text(client), d.Text(call.Args[0]), draft.Import(model.ClientPackage, "client", first), object, object)
	draft.InsertBefore(first, "if err := "+get+"; err != nil {", "\treturn err", "}")
	if p := draft.Propose("begin each attempt with "+get, "that "+name+" holds no unsaved change when the retry begins"); p.Edits != nil {
		return p
	}
	return words
}

// makesAllChanges reports whether the attempt changes the object, and no caller in sight does so
// first, or gives it a cached one. A map that was taken from the object earlier counts as a change.
func (a attempt) makesAllChanges() bool {
	changes := a.flow.Pending(&a.save.Subject, a.save)
	return slices.ContainsFunc(changes, query.Change.SetsValue) && !slices.ContainsFunc(changes, func(change query.Change) bool { return change.Setter != 0 && change.Field.IsInMap() }) &&
		!slices.ContainsFunc(query.SightingsByCallers(a.in.Flows, a.save), func(s query.Sighting) bool {
			return len(s.EarlierChanges()) > 0 || s.Request.CacheTarget() != nil
		})
}

// readerOf returns c in c.Update or c.Status().Update, if that has a Get too.
func readerOf(d *fix.Decl, save *ast.CallExpr) ast.Expr {
	method, ok := save.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	if status, ok := method.X.(*ast.CallExpr); ok && fix.CalleeName(status) == "Status" {
		return readerOf(d, status)
	}
	member, _, _ := types.LookupFieldOrMethod(d.TypeOf(method.X), true, nil, "Get")
	if get, ok := member.(*types.Func); !ok || get.Pkg().Path() != model.ClientPackage || get.Pkg().Scope().Lookup("ObjectKeyFromObject") == nil {
		return nil
	}
	return method.X
}

// canRepeat reports whether an operand can be written again above a statement.
func canRepeat(d *fix.Decl, operand ast.Expr, above ast.Stmt) bool {
	if call, ok := operand.(*ast.CallExpr); ok {
		return len(call.Args) == 0 && d.Callee(call) != nil && d.Callee(call).Pkg().Path() == "context"
	}
	place, ok := d.PlaceOf(operand)
	return ok && d.IsStable(place, above, operand)
}

// fix hands on the version alone: the whole reply would erase what the second save is there to store.
func (p pair) fix(in *rule.Inquiry, name string) fix.Proposal {
	words := fix.Proposal{Remedy: "give " + name + " the resourceVersion that the first save returns, or go on with the returned object"}
	d, stale := fix.DeclAt(in.Pass, p.first.Chain.Position), p.stages[0]
	if d == nil || !d.IsDirect(p.first.Chain) || !d.IsDirect(p.second.Chain) || p.second.Verb != model.Update || p.mayBeCached(in) {
		return words
	}
	first, second := d.Call(p.first.Chain), d.Call(p.second.Chain)
	if first == nil || second == nil {
		return words
	}
	sent, target := d.Argument(first, stale.Object().Type), d.Argument(second, stale.Object().Type)
	if sent == nil || target == nil {
		return words
	}
	if place, _ := d.PlaceOf(target); !d.IsStable(place, first, second) {
		return words
	}
	draft, source := d.NewDraft(), d.Text(sent)
	if !p.first.Replies() {
		source = draft.Name("saved", p.rank())
	}
	line := fmt.Sprintf("%s.ResourceVersion = %s.ResourceVersion", d.Text(target), source)
	if !p.afterSuccess(draft, first, source, line) {
		return words
	}
	if proposal := draft.Propose("hand on the new version: "+line, "that the second save may overwrite whatever else the first reply holds"); proposal.Edits != nil {
		return proposal
	}
	return words
}

// afterSuccess has the line run once the call has succeeded, and names the result that the call drops.
func (p pair) afterSuccess(draft *fix.Draft, call *ast.CallExpr, result, line string) bool {
	statement := draft.Leading(call)
	assignment, ok := draft.Parent(call).(*ast.AssignStmt)
	if statement == nil || !ok || !draft.IsErrorCheck(draft.WithErrorCheck(statement)) {
		return false
	}
	if !p.first.Replies() {
		if draft.Text(assignment.Lhs[0]) != "_" {
			return false
		}
		draft.Replace(assignment.Lhs[0], result)
		if assignment.Tok == token.ASSIGN {
			draft.InsertBefore(statement, "var "+result+" "+draft.Type(draft.TypeOf(call).(*types.Tuple).At(0).Type(), call))
		} else if statement != assignment {
			draft.ReplaceRange(statement.End(), statement.End(), " else {\n"+line+"\n}")
			return true
		}
	}
	draft.InsertAfter(draft.WithErrorCheck(statement), line)
	return true
}

func (p pair) mayBeCached(in *rule.Inquiry) bool {
	isCached := func(save *timeline.Event) bool {
		return slices.ContainsFunc(save.Subject.Objects, func(l *heap.Loc) bool { return l.Root.Kind == heap.Cached })
	}
	return isCached(p.second) || slices.ContainsFunc(query.SightingsByCallers(in.Flows, p.second), func(s query.Sighting) bool { return isCached(s.Request) })
}

// rank counts the earlier saves of the function that drop their result, whose fixes may declare a variable too.
func (p pair) rank() int {
	return len(slices.DeleteFunc(p.flow.Certain(timeline.Request), func(e *timeline.Event) bool {
		call, ok := e.Site.(*ssa.Call)
		return !ok || !e.Saves() || e.Replies() || e.Inherited.Call != 0 || call.Pos() >= p.first.Site.Pos() || ssax.Result(call, 0) != nil && len(*ssax.Result(call, 0).Referrers()) > 0
	}))
}
