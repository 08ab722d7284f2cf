package query

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// admitsCall lists the calls.
func (s *Scene) admitsCall(v visit, call *ssa.Call) bool {
	callee, operands := ssax.Callee(call.Common()), ssax.Operands(call.Common())
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		return (builtin.Name() == "len" || v.role <= helps && (builtin.Name() == "append" || builtin.Name() == "delete")) && s.noteReads(v, operands...)
	}
	if callee == nil {
		return s.admitsCallback(v, call)
	}
	if use, field := model.UseBy(callee); use != model.Unlisted {
		return s.admitsUse(v, call, use, field)
	}
	switch helper := bodyOf(call.Call.Value); {
	case helper != nil:
		inner := visit{max(v.role, helps), v.site, v.entered}
		if slices.Contains(v.entered, helper) {
			return false
		}
		s.walk(inner, helper, Body(helper))
		return s.noteReads(v, operands...)
	case model.IsDefaulter(callee) && !call.Call.IsInvoke():
		return v.role <= helps && s.calls.OnlyFillsSpec(callee)
	case call.Call.IsInvoke() && callee.Pkg() != nil && !isValue(call.Call.Value.Type()):
		return s.admitsClientCall(v, call, callee)
	}
	if !isLibraryCall(call.Common()) || !model.KeepsToValues(callee) || spellsError(call) {
		s.noteUnknown(call)
	}
	isQuiet := isLibraryCall(call.Common()) || v.role <= helps && !s.calls.ReadsCache(call) &&
		!slices.ContainsFunc(s.Events, func(e *timeline.Event) bool { return e.Site == call && e.Kind != timeline.Read })
	return isQuiet && areValues(operands) && (isValue(call.Type()) || model.ReturnsPointerTo(callee)) && s.noteReads(v, operands...)
}

func (s *Scene) noteUnknown(call *ssa.Call) { s.Unknown = cmp.Or(s.Unknown, call.Pos()) }

// spellsError reports whether a call makes a string of an error, which may read differently in each round.
func spellsError(call *ssa.Call) bool {
	isError := func(v ssa.Value) bool { return ssax.IsError(v.Type()) || ssax.IsError(ssax.Unboxed(v).Type()) }
	return ssax.Is[*types.Basic](call.Type()) && !ssax.IsBool(call.Type()) && slices.ContainsFunc(ssax.Operands(call.Common()), func(operand ssa.Value) bool {
		return isError(operand) || slices.ContainsFunc(ssax.Listed(operand), isError)
	})
}

// admitsUse admits one of the library functions that may be given an object.
func (s *Scene) admitsUse(v visit, call *ssa.Call, use model.Use, field access.Field) bool {
	operands := ssax.Operands(call.Common())
	if use == model.Changes && len(operands) == 3 {
		s.noteEntry(field, operands[1], operands[2])
	}
	switch {
	case v.role > helps && use != model.Looks && !isValue(call.Type()), v.role > helps && use == model.Changes:
		return false
	case use == model.Changes && len(*call.Referrers()) == 0:
		return s.noteKept(v, operands[1:]...)
	case field != nil:
		s.reads = append(s.reads, read{field, v.site, !isValue(call.Type()) && !model.IsUnstructured(operands[0].Type())})
		return (v.role != concludes || model.IsName(field)) && s.noteReads(v, operands[1:]...)
	case use == model.Looks && slices.ContainsFunc(operands, func(operand ssa.Value) bool { return model.IsObject(ssax.Unboxed(operand).Type()) }):
		s.reads = append(s.reads, read{site: v.site})
		return v.role != concludes
	}
	return s.noteReads(v, operands...)
}

// admitsClientCall admits a request without options, a lister's Get, and the calls that lead to their receivers.
func (s *Scene) admitsClientCall(v visit, call *ssa.Call, method *types.Func) bool {
	args, results := call.Call.Args, method.Signature().Results()
	switch verb := verbOf(call); {
	case s.mayRunOwnCode(method):
		s.openIf(true, "a client or a lister of your own that gets the call", call.Pos())
		return false
	case verb != 0:
		last := args[len(args)-1]
		hasNoOptions := ssax.IsZero(last) || !method.Signature().Variadic() && (model.IsObject(last.Type()) || types.IsInterface(last.Type()))
		return hasNoOptions && (v.role == acts && s.usesOneClient(call) || v.role == prepares && verb == model.Get && len(v.entered) == 1)
	case model.ReturnsCached(method):
		s.CacheReads = append(s.CacheReads, call)
		return v.role == acts && areValues(args) && model.ReturnsObject(method.Signature())
	}
	return results.Len() == 1 && types.IsInterface(results.At(0).Type()) && isInert(call.Type()) && !isValue(call.Type()) && areValues(args) && s.noteReads(v, args...)
}

// usesOneClient reports whether a request starts from the same parameter or field as the earlier ones, and so goes to the same cluster.
func (s *Scene) usesOneClient(request *ssa.Call) bool {
	client := clientOf(request)
	s.client = cmp.Or(s.client, client)
	return client == s.client || s.Values[client].Meets(s.Values[s.client])
}

// clientOf returns the value that a chain of calls to a request starts from.
func clientOf(request *ssa.Call) ssa.Value {
	client := request.Call.Value
	for call, ok := client.(*ssa.Call); ok && call.Call.IsInvoke(); call, ok = client.(*ssa.Call) {
		client = call.Call.Value
	}
	return client
}

// admitsCallback admits a supplied function where it cannot get at the object, and finds the server as it did before any edit.
func (s *Scene) admitsCallback(v visit, call *ssa.Call) bool {
	if call.Call.Signature().Results().Len() > 0 {
		s.noteUnknown(call)
	}
	s.Callbacks = append(s.Callbacks, call)
	return v.role == acts && !s.IsGiven && !s.MeetsCache && len(s.calls.Targets(call.Common())) == 0 && areValues(call.Call.Args) && isValue(call.Type()) &&
		!slices.ContainsFunc(s.Saves, func(save *timeline.Event) bool { return s.Layout.Leads(save.Site, call) }) && s.noteReads(v, call.Call.Args...)
}

// verbOf returns the verb of the request that a call of a client's method makes, or zero.
func verbOf(call *ssa.Call) model.Verb {
	if !call.Call.IsInvoke() {
		return 0
	}
	return model.VerbOf(call.Call.Method)
}

// mayRunOwnCode reports whether a call of an interface's method may run the user's own code: the package
// intercepts a client's calls, or declares or imports a type that wraps a client.
func (s *Scene) mayRunOwnCode(method *types.Func) bool {
	for _, fn := range s.calls.Sources() {
		if isLike(fn, method) || model.VerbOf(method) != 0 && engine.Intercepts(fn) {
			return true
		}
	}
	return slices.ContainsFunc(s.SSA.Pkg.Pkg.Imports(), func(pkg *types.Package) bool {
		return slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool {
			named, ok := pkg.Scope().Lookup(name).Type().(*types.Named)
			return ok && slices.ContainsFunc(slices.Collect(named.Methods()), func(own *types.Func) bool {
				return own.Name() == method.Name() && s.calls.IsForeign(own) && types.Identical(own.Signature(), method.Signature()) && !engine.IsBesideItsInterface(own)
			})
		})
	})
}
