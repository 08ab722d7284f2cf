package specmutation

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// isOwn reports whether the saved object is the one that the function reconciles, or a copy of it.
func (s stray) isOwn() bool {
	return slices.ContainsFunc(s.flow.Lineage(&s.save.Subject, s.save), func(object *timeline.Operand) bool {
		return s.isReadByRequest(object) || s.isReadByKey(object) || s.isGivenByFramework(object.Object()) || s.isFinalized(object)
	})
}

func (s stray) isParam(root *heap.Root, test func(types.Type) bool) bool {
	params, captured := s.flow.SSA.Params, s.flow.SSA.FreeVars
	if root.Kind == heap.Param && root.Index >= len(params) {
		return test(ssax.Indirect(captured[root.Index-len(params)].Type()))
	}
	return root.Kind == heap.Param && test(params[root.Index].Type())
}

func (s stray) isRequest(root *heap.Root) bool { return s.isParam(root, model.IsRequest) }

// isReadByRequest holds for the first kind that is read by the request's name. Its children often have that name too.
func (s stray) isReadByRequest(object *timeline.Operand) bool {
	gets := slices.DeleteFunc(slices.Clone(s.flow.Landmarks), func(get *timeline.Event) bool {
		return get.Verb != model.Get || !get.Args[0].Mentions(s.isRequest)
	})
	return object.Pointer.Mentions(func(root *heap.Root) bool { return root.Key.Mentions(s.isRequest) }) ||
		slices.ContainsFunc(gets, func(get *timeline.Event) bool {
			return get.Subject.Overlaps(*object) && !slices.ContainsFunc(gets, func(earlier *timeline.Event) bool {
				return areOfDifferentKinds(earlier.Subject.Object(), get.Subject.Object()) && s.flow.Before(earlier, get)
			})
		})
}

func areOfDifferentKinds(a, b *heap.Loc) bool {
	if a == nil || b == nil || !a.Shape.IsObject() || !b.Shape.IsObject() {
		return false
	}
	return a.Shape != b.Shape || a.Type != nil && b.Type != nil && !types.Identical(a.Type, b.Type)
}

// isReadByKey holds for the first API object that a call returns for the name in a
// request or a work queue's key, as a lister or a typed client does.
func (s stray) isReadByKey(object *timeline.Operand) bool {
	for _, block := range s.flow.Layout.Blocks {
		for _, instr := range block.Instrs {
			if call, ok := instr.(*ssa.Call); ok && looksUpKey(call) {
				return s.flow.Values[ssax.Result(call, 0)].Meets(object.Pointer)
			}
		}
	}
	return false
}

func looksUpKey(call *ssa.Call) bool {
	if callee := ssax.Callee(call.Common()); callee != nil && model.ReadsByKey(callee) {
		_, isGiven := ssax.Given(ssax.Stored(call.Call.Args[len(call.Call.Args)-1]))
		return isGiven
	}
	return model.ReturnsObject(call.Call.Signature()) && slices.ContainsFunc(call.Call.Args, isNameInKey)
}

// isNameInKey reports whether v is the name in a request, or in a key that has been split.
func isNameInKey(v ssa.Value) bool {
	switch v := ssax.Stored(v).(type) {
	case *ssa.Extract:
		call, ok := v.Tuple.(*ssa.Call)
		return ok && v.Index == 1 && model.SplitsKey(ssax.Callee(call.Common()))
	case *ssa.UnOp:
		return isNameInKey(v.X)
	case *ssa.FieldAddr:
		return ssax.FieldOf(v).Name() == "Name" && isKey(v.X)
	case *ssa.Field:
		return ssax.StructField(v.X.Type(), v.Field).Name() == "Name" && isKey(v.X)
	}
	return false
}

func isKey(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return model.IsRequest(v.X.Type())
	case *ssa.Field:
		return model.IsRequest(v.X.Type())
	}
	return model.IsQueueKey(v.Type())
}

func (s stray) isGivenByFramework(object *heap.Loc) bool {
	const afterReceiverAndContext = 2
	method, _ := s.flow.SSA.Object().(*types.Func)
	return method != nil && model.ReceivesOwnObject(method) && object != nil && object == object.Root.Object() &&
		object.Root.Index == afterReceiverAndContext && s.isParam(object.Root, func(t types.Type) bool { return !model.IsRequest(t) })
}

// isFinalized holds for a custom resource whose finalizers the save is for: a controller keeps
// those on what it reconciles. The function is given it, or reads it with no request to go by.
func (s stray) isFinalized(operand *timeline.Operand) bool {
	object := operand.Object()
	if object == nil || object.Shape != heap.Custom || s.metadata == nil || !s.metadata.Field.IsLifecycle() {
		return false
	}
	if object.Root.Kind == heap.Param || object.Root.Kind == heap.Cached && object.Root.Origin != nil && object.Root.Origin.Last().Callee == "" {
		return true
	}
	hasRequest := slices.ContainsFunc(s.flow.SSA.Params, func(param *ssa.Parameter) bool { return model.IsRequest(param.Type()) })
	return !hasRequest && s.IsDefault() && !s.flow.IsBuilt(&s.save.Subject, s.save)
}
