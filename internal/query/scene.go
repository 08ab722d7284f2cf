package query

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Scene is all that runs around one function: its body, its helpers, and its callers in the package.
// It is closed if each instruction is of one of a few listed sorts, so that the function's own events and
// the scene's reads are all that happens to one object. Whatever is not listed leaves it open.
type Scene struct {
	*Flow
	// Opening is the first thing that leaves the scene open, or nil.
	Opening *Opening
	// Unknown is its first call that gets only values, but may do anything else, such as to tell the time.
	Unknown token.Pos
	// Callbacks are its calls of functions that it is given.
	Callbacks []*ssa.Call
	// IsGiven is set if the function has the object as a parameter.
	IsGiven bool
	// Branches is set if it tests anything but an error.
	Branches bool
	// Saves are its requests, but for the Get that it may begin with.
	Saves []*timeline.Event
	// CacheReads are its calls of a lister.
	CacheReads []*ssa.Call

	calls  *CallGraph
	reads  []read
	client ssa.Value // that the function's requests start from

	hasDoubtfulEntry bool // see noteEntry
}

// An Opening is something that is not of a listed sort.
type Opening struct {
	What string
	At   token.Pos
}

// A read is a use of a field's value, other than to find the way to a write.
type read struct {
	field access.Field
	site  ssa.Instruction // in the function itself; nil in a caller, before the call
	lasts bool            // it keeps a reference, through which the field can be read at any later time
}

// SceneOf returns the scene around a function. A cached object leaves it open.
func (g *CallGraph) SceneOf(f *Flow) *Scene {
	s := g.SceneOfCacheReader(f)
	s.openIf(f.MeetsCache, "another reader of the cache that is used", f.SSA.Pos())
	return s
}

// SceneOfCacheReader is SceneOf for an edit that is about the cached object.
func (g *CallGraph) SceneOfCacheReader(f *Flow) *Scene {
	s := &Scene{Flow: f, calls: g, IsGiven: slices.ContainsFunc(f.SSA.Params, isObjectParameter)}
	s.takeRequests()
	s.walk(visit{role: acts}, f.SSA, Body(f.SSA))
	s.walkCallers(f.SSA, []*ssa.Function{f.SSA})
	for _, widening := range f.Widenings {
		s.openIf(widening.Bound != 0, "the function", f.SSA.Pos())
	}
	return s
}

func (s *Scene) openIf(isOpen bool, what string, at token.Pos) {
	if isOpen && s.Opening == nil {
		s.Opening = &Opening{what, at}
	}
}

// takeRequests admits one Get, and then saves of what it has read, or of what the function is given.
func (s *Scene) takeRequests() {
	var get *timeline.Event
	for _, e := range s.Landmarks {
		switch {
		case e.Kind != timeline.Request:
		case e.Verb == model.Get && get == nil && len(s.Saves) == 0:
			get = e
		default:
			isOfGet := get == nil || slices.ContainsFunc(s.Lineage(&e.Subject, e), func(sent *timeline.Operand) bool { return sent.Overlaps(get.Subject) })
			isPlain := e.Saves() && !e.Uncertain && !e.DryRun && len(e.Subject.Objects) == 1
			s.openIf(!isPlain || !isOfGet || s.IsBuilt(&e.Subject, e), "the request", PosOf(e.Site))
			s.openIf(isPlain && model.HasHooks(e.Subject.Object().Type), "a method of the object that is run for the request", PosOf(e.Site))
			s.openIf(isPlain && model.RenamesStatus(e.Subject.Object().Type), "the request for a kind whose status has another name", PosOf(e.Site))
			s.Saves = append(s.Saves, e)
		}
	}
}

// walkCallers admits callers that do no more than to read the object, test it, and handle the result.
func (s *Scene) walkCallers(fn *ssa.Function, below []*ssa.Function) {
	s.openIf(fn.Parent() != nil, "the caller of the closure", fn.Pos())
	for _, caller := range s.calls.Sources() {
		for _, instr := range Body(caller) {
			if s.Opening != nil {
				return
			}
			call, isCall := instr.(*ssa.Call)
			if !isCall || call.Call.StaticCallee() != fn || slices.Contains(below, caller) {
				s.openIf(!isReconciler(fn) && s.mayRun(instr, fn), "the caller", PosOf(instr))
				continue
			}
			layout := ssax.NewLayout(caller)
			s.openIf(layout.Loop(call.Block()) != nil, "the loop", call.Pos())
			before := slices.DeleteFunc(Body(caller), func(other ssa.Instruction) bool { return other == instr || !layout.Leads(other, call) })
			s.walk(visit{role: prepares}, caller, before)
			s.walk(visit{role: concludes}, caller, Afterwards(call))
			s.noteReads(visit{role: prepares}, call.Call.Args...)
			s.openIf(!s.passesWhatItHas(call), "the caller", call.Pos())
			s.walkCallers(caller, append(slices.Clip(below), caller))
		}
	}
}

// isReconciler reports whether fn is the Reconcile of controller-runtime. Whoever runs it shares nothing with it but the server.
func isReconciler(fn *ssa.Function) bool {
	return model.Mentions(fn.Signature, model.IsRequest) && fn.Name() == "Reconcile" && fn.Signature.Params().Len() == 2
}

// mayRun reports whether an instruction names fn, or calls a method of its name through an interface.
func (s *Scene) mayRun(instr ssa.Instruction, fn *ssa.Function) bool {
	if call, ok := instr.(ssa.CallInstruction); ok && call.Common().IsInvoke() && isLike(fn, call.Common().Method) {
		return true
	}
	return slices.ContainsFunc(operandsOf(instr), func(v ssa.Value) bool {
		named, ok := v.(*ssa.Function)
		if !ok {
			return false
		}
		method, isDeclared := named.Object().(*types.Func)
		return isDeclared && (method.Origin() == fn.Object() || isAbstract(method) && isLike(fn, method))
	})
}

func isAbstract(method *types.Func) bool {
	return method.Signature().Recv() != nil && types.IsInterface(method.Signature().Recv().Type())
}

// isLike reports whether fn is a method that could implement that of an interface, with some type arguments.
func isLike(fn *ssa.Function, method *types.Func) bool {
	return fn.Signature.Recv() != nil && fn.Name() == method.Name() && fn.Signature.Params().Len() == method.Signature().Params().Len()
}

// passesWhatItHas reports whether a caller hands on its own parameter, or the object of its only Get.
func (s *Scene) passesWhatItHas(call *ssa.Call) bool {
	gets := slices.DeleteFunc(slices.Collect(ssax.Instructions[*ssa.Call](call.Parent())), func(get *ssa.Call) bool { return verbOf(get) == 0 })
	return !slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
		if arg = ssax.Unboxed(arg); !model.IsObject(arg.Type()) {
			_, isPart := fieldIn(arg)
			return isPart && !isValue(arg.Type())
		}
		_, isParameter := arg.(*ssa.Parameter)
		return !isParameter && !slices.ContainsFunc(gets, func(get *ssa.Call) bool {
			return get.Block().Dominates(call.Block()) && slices.ContainsFunc(get.Call.Args, func(into ssa.Value) bool { return ssax.Unboxed(into) == arg })
		})
	})
}

// Reads reports whether anything in the scene reads a field that passes the test.
func (s *Scene) Reads(test func(access.Field) bool) bool {
	return slices.ContainsFunc(s.reads, func(r read) bool { return test(r.field) })
}

// ReadsAt is Reads for an instruction of the function, and for the helper that it calls. For nil it is that of the callers.
func (s *Scene) ReadsAt(site ssa.Instruction, test func(access.Field) bool) bool {
	return slices.ContainsFunc(s.reads, func(r read) bool { return r.site == site && test(r.field) })
}

// ReadsIn is Reads for a statement of the function.
func (s *Scene) ReadsIn(stmt ast.Stmt, test func(access.Field) bool) bool {
	return slices.ContainsFunc(s.reads, func(r read) bool {
		return r.site != nil && stmt.Pos() <= PosOf(r.site) && PosOf(r.site) < stmt.End() && test(r.field)
	})
}

// ReadsAfter is Reads for what may follow an instruction of the function.
func (s *Scene) ReadsAfter(site ssa.Instruction, test func(access.Field) bool) bool {
	later := Afterwards(site)
	return slices.ContainsFunc(s.reads, func(r read) bool { return (r.lasts || slices.Contains(later, r.site)) && test(r.field) })
}

// ReturnsMemory reports whether the function's results can refer to an object, or to a part of one.
func (s *Scene) ReturnsMemory() bool {
	return slices.ContainsFunc(slices.Collect(s.SSA.Signature.Results().Variables()), func(result *types.Var) bool { return !isValue(result.Type()) })
}

// PrecedesReads reports whether an instruction of the function runs before each read of a field that passes the test.
func (s *Scene) PrecedesReads(site ssa.Instruction, test func(access.Field) bool) bool {
	return !slices.ContainsFunc(s.reads, func(r read) bool {
		return test(r.field) && (r.site == nil || !site.Block().Dominates(r.site.Block()) || s.Layout.Precedes(r.site, site))
	})
}

// ShowsCache reports whether the program shows where the function's lister comes from, and so who else may read it.
// It does not if that is a parameter, and no caller is in sight.
func (s *Scene) ShowsCache() bool {
	return len(s.calls.Callers(s.SSA)) > 0 || slices.ContainsFunc(s.CacheReads, func(read *ssa.Call) bool { return !hasGivenReceiver(read) })
}

// hasGivenReceiver reports whether a chain of calls starts from a parameter.
func hasGivenReceiver(call *ssa.Call) bool {
	if narrowed, ok := call.Call.Value.(*ssa.Call); ok {
		return hasGivenReceiver(narrowed)
	}
	_, isParameter := call.Call.Value.(*ssa.Parameter)
	return isParameter
}

// ChangesWithEachSave reports whether a field may be one that the server keeps, such as the resourceVersion.
func ChangesWithEachSave(field access.Field) bool {
	return field.Part()&access.Identity != 0 && !model.IsName(field) && !field.IsLifecycle()
}

// BuildsOn reports whether the scene reads a field that it changes, so that each round may change it anew, as a
// counter does. Finalizers always count: the server refuses a new one once the object is being deleted.
func (s *Scene) BuildsOn(changed access.Field) bool {
	return changed.IsFinalizers() || s.Reads(changed.Overlaps)
}
