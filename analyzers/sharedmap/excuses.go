package sharedmap

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

var (
	commonExcuses = rule.Excuses[leak]{
		{Name: "test-suite", Holds: func(l leak) bool { return syntax.IsInTestSuite(l.in.Pass, l.statement().Position) }},
	}
	excusesOf = map[string]rule.Excuses[leak]{
		global: {
			{Name: "not-in-object", Holds: func(l leak) bool { return l.holder.Object == nil && !l.IsReturned && !l.isPutInObject() }},
			{Name: "start-up", Holds: leak.isAtStartUp},
			{Name: "registry", Holds: leak.isRegistry},
			{Name: "same-for-all", Holds: leak.isSameForAll},
		},
		selector: {
			{Name: "for-the-pods", Holds: leak.isMeantForPods},
			{Name: "runs-once", Holds: func(l leak) bool { return model.IsPodMetadata(l.holder.Field) && model.RunsOnce(l.holder.Object.Type) }},
			{Name: "passed-down", Holds: leak.isPassedDownLater},
			{Name: "written-to-both", Holds: leak.isWrittenToBoth},
			{Name: "same-for-all", Holds: func(l leak) bool {
				return (l.Inherited.Call == 0 || model.IsPodMetadata(l.holder.Field)) && l.isSameForAll()
			}},
		},
		parent: {
			{Name: "same-kind", Holds: leak.isOfOwnersKind},
			{Name: "conversion", Holds: leak.isInConversion},
			{Name: "meant-for-owner", Holds: leak.isMeantForOwner},
			{Name: "other-rule", Holds: leak.reachesCache},
			{Name: "private-owner", Holds: leak.hasPrivateOwner},
			{Name: "restated", Holds: leak.restatesOwner},
		},
	}
	excuseNames = slices.Concat(commonExcuses.Names(), excusesOf[global].Names(), excusesOf[selector].Names(), excusesOf[parent].Names(), repeatExcuses(nil).Names())
)

// repeatExcuses relate a leak to all those of the package.
func repeatExcuses(all []leak) rule.Excuses[leak] {
	return rule.Excuses[leak]{{Name: "judged-in-helper", Holds: func(l leak) bool {
		return slices.ContainsFunc(all, func(inner leak) bool {
			return inner.flow != l.flow && l.statement().Next.Reaches(inner.statement().Position)
		})
	}}}
}

// variable returns the package-level variable that the function itself reaches the memory from, or nil.
func (l leak) variable() *ssa.Global {
	for _, instr := range query.Body(l.flow.SSA) {
		for _, operand := range instr.Operands(nil) {
			if variable, ok := (*operand).(*ssa.Global); ok && variable.String() == l.At.Root.Name {
				return variable
			}
		}
	}
	return nil
}

// isPutInObject reports whether some function of the package assigns the variable's value to a field of an API type.
func (l leak) isPutInObject() bool {
	variable := l.variable()
	return variable != nil && slices.ContainsFunc(l.in.Sources(), func(fn *ssa.Function) bool {
		for store := range ssax.Instructions[*ssa.Store](fn) {
			if field, ok := store.Addr.(*ssa.FieldAddr); ok && ssax.Loaded(ssax.Unboxed(store.Val)) == variable && query.IsInAPIType(field.X) {
				return true
			}
		}
		return false
	})
}

// isAtStartUp reports whether the function is main or an init, or is given nothing that could tell of an object.
func (l leak) isAtStartUp() bool {
	fn := l.flow.SSA
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	mayTellOfObject := func(param *ssa.Parameter) bool {
		isFlag := l.in.Pass.Pkg.Name() == "main" && ssax.Is[*types.Basic](param.Type()) && !l.isRunForObject(fn)
		return !isFlag && !model.IsConfiguration(ssax.Indirect(param.Type()))
	}
	name, _, _ := strings.Cut(fn.Name(), "#")
	return fn.Signature.Recv() == nil && (name == "init" || name == "main" || !slices.ContainsFunc(fn.Params, mayTellOfObject))
}

// isRunForObject reports whether a function of the package that gets an object, or a request for one, may run fn.
func (l leak) isRunForObject(fn *ssa.Function) bool {
	calls := query.NewCallGraph(l.in.Package)
	return slices.ContainsFunc(l.in.Sources(), func(caller *ssa.Function) bool {
		return (model.MentionsObject(caller.Signature) || model.Mentions(caller.Signature, model.IsRequest)) && calls.RunBy(query.Body(caller))[fn]
	})
}

// isRegistry reports whether the statement assigns to the variable by its name or decodes into it, or the function holds a lock.
func (l leak) isRegistry() bool {
	isLoaded := l.Manner == timeline.Decodes && (l.holder.Object == nil || l.holder.Object.Root == l.At.Root) && l.At.Depth() <= 2
	return isLoaded || l.namesRoot(true) || slices.ContainsFunc(query.Body(l.flow.SSA), func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return ok && l.holder.Object == nil && ssax.Callee(call.Common()) != nil && model.Synchronises(ssax.Callee(call.Common()))
	})
}

// namesRoot reports whether the statement's target, or else one of its call's operands, starts
// from the variable or the parameter that the memory belongs to.
func (l leak) namesRoot(onlyTargets bool) bool {
	name := l.At.Root.Name[strings.LastIndex(l.At.Root.Name, ".")+1:]
	if l.check == parent {
		name, _, _ = strings.Cut(syntax.Name(l.in.Pass, l.Owner.Root.Object()), ".")
	}
	return slices.ContainsFunc(l.targets(onlyTargets), func(target ast.Expr) bool {
		for node := range ast.Preorder(target) {
			if index, ok := node.(*ast.IndexExpr); ok {
				target = index.X
			}
		}
		return slices.ContainsFunc(slices.Collect(ast.Preorder(target)), func(node ast.Node) bool {
			ident, ok := node.(*ast.Ident)
			return ok && ident.Name == name
		})
	})
}

// targets returns the expressions by which the statement may reach what it writes.
func (l leak) targets(onlyAssigned bool) []ast.Expr {
	statement := l.statement()
	for _, node := range syntax.Enclosing(l.in.Pass, statement.Position) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if statement.Callee == "delete" || statement.Callee == "maps.Copy" {
				return node.Args[:1]
			}
			if statement.Next == nil && statement.Callee == "" || onlyAssigned {
				continue
			}
			return slices.DeleteFunc(append([]ast.Expr{node.Fun}, node.Args...), func(operand ast.Expr) bool {
				return ssax.Is[*types.Basic](l.in.Pass.TypesInfo.TypeOf(operand))
			})
		case *ast.AssignStmt:
			return node.Lhs
		case *ast.IncDecStmt:
			return []ast.Expr{node.X}
		case ast.Stmt:
			return nil
		}
	}
	return nil
}

// isSameForAll reports whether a constant key is given a constant or is deleted, whatever the function is given.
func (l leak) isSameForAll() bool { return l.IsFixed && ssax.RunsForAllInputs(l.Site) }

// isMeantForPods holds for a write to a selector, which must reach the template, and for one from a template to another.
func (l leak) isMeantForPods() bool {
	through := l.writtenThrough().Field
	return through == nil || model.IsSelector(through) || model.IsPodMetadata(through) && model.IsPodMetadata(l.holder.Field)
}

// isPassedDownLater reports whether the write is to the object that the map came with, which hands it to a child only afterwards.
func (l leak) isPassedDownLater() bool {
	return l.Owner != nil && l.Owner != l.holder.Object && l.Through.Object() == l.Owner &&
		!slices.ContainsFunc(l.Holders, func(h engine.Holder) bool { return h.Object == l.holder.Object })
}

// isWrittenToBoth reports whether the same entry is written through the other field too.
func (l leak) isWrittenToBoth() bool {
	return slices.ContainsFunc(l.flow.SharedWrites, func(other engine.SharedWrite) bool {
		return other.At == l.At && other.Through == l.holder.Place && !other.Key.Differs(l.Key) &&
			(l.Key.Text != "" && other.Key.Text != "" || other.Chain.Last().Position == l.Chain.Last().Position || other.Key == l.Key && other.Site.Block() == l.Site.Block())
	})
}

// isOfOwnersKind also holds for an Unstructured and the copy of a typed object that is its content.
func (l leak) isOfOwnersKind() bool {
	own, other := l.Owner.Type, l.holder.Object.Type
	return own == nil || other == nil || types.Identical(own, other) || l.holder.Object.Root.Kind == heap.Copy ||
		l.holder.Object.Shape == heap.Unstructured && l.Owner.Root.Kind == heap.Copy
}

// isInConversion reports whether the two objects are versions of one kind. A conversion webhook discards its source.
func (l leak) isInConversion() bool {
	own, other := ssax.TypeName(l.Owner.Type), ssax.TypeName(l.holder.Object.Type)
	return own != nil && other != nil && own.Name() == other.Name()
}

// isMeantForOwner reports whether the statement is given the owner, unless it is a
// helper that hands the map back, or whether the function assigns the owner's field too.
func (l leak) isMeantForOwner() bool {
	if l.Through != nil && l.Through.Object() == l.holder.Object {
		return false
	}
	written := l.fieldOfOwner()
	return l.namesRoot(false) && !l.HandedOn || slices.ContainsFunc(l.flow.On(l.Owner.Root), func(e *timeline.Event) bool {
		path, ok := e.At.Below(l.Owner)
		return ok && e.Kind == timeline.Write && e.Manner.Visible() && !path.Leaves() && len(path) > 0 && access.FieldOf(path).Contains(written)
	})
}

// hasPrivateOwner reports whether the function, or its callers in sight, have read or copied the owner themselves and are done with it.
func (l leak) hasPrivateOwner() bool {
	if isNeededAfter(l.flow, l.Event, l.Owner) {
		return false
	}
	isPrivate := l.Owner.Root.Kind != heap.Param
	for _, caller := range l.in.Flows {
		for _, e := range caller.Events {
			if caller == l.flow || e.Kind != timeline.Write || !e.Chain.Next.Reaches(l.statement().Position) || e.Chain.InTest() {
				continue
			}
			if isNeededAfter(caller, e, ownerIn(caller, e.At)) {
				return false
			}
			isPrivate = isPrivate || e.At.Root.Kind != heap.Param
		}
	}
	return isPrivate
}

// ownerIn returns the object that holds a location.
func ownerIn(f *query.Flow, l *heap.Loc) *heap.Loc {
	for _, request := range f.Landmarks {
		if request.Replies() && request.At.Root == l.Root && request.Subject.Object() != nil {
			return request.Subject.Object()
		}
	}
	return cmp.Or(l.Object(), l.Root.Object())
}

// isNeededAfter reports whether a write may be made again, or its object is handed on or saved afterwards.
func isNeededAfter(f *query.Flow, write *timeline.Event, object *heap.Loc) bool {
	return slices.ContainsFunc(query.Afterwards(write.Site), func(instr ssa.Instruction) bool {
		call, isCall := instr.(ssa.CallInstruction)
		return instr == write.Site && !object.Through(access.Elem) || isCall && !namesOwner(call) && slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool {
			return slices.Contains(f.Values[arg].Targets(), object)
		})
	}) || slices.ContainsFunc(f.Landmarks, func(save *timeline.Event) bool {
		return save.Saves() && save.Stores != access.Status && slices.Contains(save.Subject.Objects, object) && f.Layout.Precedes(write.Site, save.Site)
	})
}

// namesOwner reports whether a call is a library's, which looks at an owner only to name it.
func namesOwner(call ssa.CallInstruction) bool {
	callee := ssax.Callee(call.Common())
	return callee != nil && callee.Pkg() != nil && model.IsWellKnown(callee.Pkg().Path())
}

// restatesOwner reports whether the function fills the child's map from a deep copy of that very child.
func (l leak) restatesOwner() bool {
	return slices.ContainsFunc(l.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Kind == timeline.Snapshot && !e.Shallow && slices.Contains(e.Subject.Objects, l.holder.Object) && l.flow.Layout.Precedes(e.Site, l.Site)
	}) && l.Key == timeline.Key{}
}

// reachesCache reports whether some caller gives a cached object as the owner.
func (l leak) reachesCache() bool {
	return slices.ContainsFunc(l.in.Flows, func(caller *query.Flow) bool {
		return caller.MeetsCache && slices.ContainsFunc(caller.Events, func(e *timeline.Event) bool {
			return e.CacheTarget() != nil && e.Chain.Reaches(l.statement().Position)
		})
	})
}
