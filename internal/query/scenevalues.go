package query

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// noteReads records the fields that the values are taken from, and reports whether the role allows that.
func (s *Scene) noteReads(v visit, values ...ssa.Value) bool {
	for _, value := range values {
		if field, _ := fieldIn(value); len(field) > 0 {
			if s.reads = append(s.reads, read{field: field, site: v.site}); v.role == concludes && !model.IsName(field) {
				return false
			}
		}
	}
	return true
}

// noteKept is noteReads for values that go on under another name.
func (s *Scene) noteKept(v visit, values ...ssa.Value) bool {
	for _, value := range values {
		if field, _ := fieldIn(value); len(field) > 0 && !isValue(value.Type()) {
			s.reads = append(s.reads, read{field, v.site, true})
		}
	}
	return s.noteReads(v, values...)
}

// fieldIn returns the field of an API object that v is, or points to. It is empty for a whole object.
func fieldIn(v ssa.Value) (access.Field, bool) {
	var step access.Step
	switch v := v.(type) {
	case *ssa.FieldAddr:
		step = access.Step(ssax.FieldOf(v).Name())
	case *ssa.Field:
		step = access.Step(ssax.StructField(v.X.Type(), v.Field).Name())
	case *ssa.IndexAddr, *ssa.Index, *ssa.Lookup:
		step = access.Elem
	}
	if isObject := model.IsObject(v.Type()); isObject || parentOf(v) == nil {
		return nil, isObject
	}
	field, ok := fieldIn(parentOf(v))
	if ok && step != "" {
		field = append(slices.Clip(field), step)
	}
	return field, ok
}

// parentOf returns the value that v selects from, follows or boxes, or nil.
func parentOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.FieldAddr, *ssa.Field, *ssa.IndexAddr, *ssa.Index, *ssa.Lookup, *ssa.Slice, *ssa.Extract, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType:
		return operandsOf(v.(ssa.Instruction))[0]
	}
	return ssax.Loaded(v)
}

func baseOf(v ssa.Value) ssa.Value {
	for parentOf(v) != nil {
		v = parentOf(v)
	}
	return v
}

func isObjectParameter(param *ssa.Parameter) bool {
	return model.IsObject(param.Type()) && len(*param.Referrers()) > 0
}

// isHolder reports whether v is a pointer receiver other than an object, as a reconciler is. Only its inert fields may be used.
func isHolder(v ssa.Value) bool {
	param, ok := v.(*ssa.Parameter)
	return ok && param.Parent().Signature.Recv() != nil && param == param.Parent().Params[0] && !model.IsObject(v.Type()) &&
		ssax.Is[*types.Pointer](v.Type()) && ssax.Is[*types.Struct](ssax.Indirect(v.Type())) &&
		!slices.ContainsFunc(*param.Referrers(), func(user ssa.Instruction) bool {
			call, isCall := user.(*ssa.Call)
			_, isField := user.(*ssa.FieldAddr)
			return !isField && (!isCall || bodyOf(call.Call.Value) == nil)
		})
}

// isValue reports whether a t leads to no object and no client: scalars and structs of them, times, errors, contexts, loggers and results.
func isValue(t types.Type) bool { return isMadeOf(t, func(types.Type) bool { return false }) }

// isInert also accepts functions, and interfaces such as a client's, which do nothing until they are called.
func isInert(t types.Type) bool {
	return isMadeOf(t, func(t types.Type) bool {
		iface, ok := t.Underlying().(*types.Interface)
		return ok && !iface.Empty() && !model.IsObject(t) && !model.IsRuntimeObject(t) && !model.IsMetadataInterface(t) || ssax.Is[*types.Signature](t)
	})
}

func isMadeOf(t types.Type, isAlso func(types.Type) bool) bool {
	if ssax.IsError(t) || model.IsContext(t) || model.IsLog(t) || model.IsResult(t) || model.IsTime(t) && !ssax.Is[*types.Pointer](t) || isAlso(t) {
		return true
	}
	isOther := func(member *types.Var) bool { return !isMadeOf(member.Type(), isAlso) }
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return under.Kind() != types.UnsafePointer
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(under.Fields()), isOther)
	case *types.Tuple:
		return !slices.ContainsFunc(slices.Collect(under.Variables()), isOther)
	}
	return false
}

// areValues looks into interfaces and variadic arguments.
func areValues(operands []ssa.Value) bool {
	return !slices.ContainsFunc(operands, func(v ssa.Value) bool {
		listed := ssax.Listed(v)
		return !isValue(ssax.Unboxed(v).Type()) && !ssax.IsZero(v) && (len(listed) == 0 || !areValues(listed))
	})
}
