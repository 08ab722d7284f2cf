package query

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// Readers finds the other code that can get at a cached object. It goes by the
// object's type, since two keys may be equal.
type Readers struct {
	*CallGraph
	Type types.Type // of the struct, or nil if it is not known
}

// Reads reports whether an instruction may read such an object from a cache. A
// function of another package may if it is given a lister.
func (r Readers) Reads(instr ssa.Instruction) bool {
	call, ok := instr.(ssa.CallInstruction)
	if !ok {
		return false
	}
	if r.ReadsCache(instr) {
		results := call.Common().Signature().Results()
		return results.Len() == 0 || ssax.IsError(results.At(0).Type()) || r.mayHold(results.At(0).Type())
	}
	const fieldsDeep = 3
	callee := ssax.Callee(call.Common())
	return callee != nil && r.IsForeign(callee) && !model.ReturnsCached(callee) && !r.narrowsLister(callee) &&
		slices.ContainsFunc(ssax.Operands(call.Common()), func(v ssa.Value) bool { return r.holdsLister(ssax.Unboxed(v).Type(), fieldsDeep) })
}

// narrowsLister reports whether fn only returns a lister, as for one namespace.
func (r Readers) narrowsLister(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() == 1 && r.holdsLister(results.At(0).Type(), 0)
}

func (r Readers) mayHold(t types.Type) bool {
	switch under := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		return r.mayHold(under.Elem())
	case *types.Struct:
		return r.Type == nil || types.Identical(t, r.Type) || !model.IsTypedObject(t) && !model.IsUnstructured(t)
	}
	return types.IsInterface(t)
}

func (r Readers) holdsLister(t types.Type, depth int) bool {
	switch under := ssax.Indirect(t).Underlying().(type) {
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(under.Methods()), func(method *types.Func) bool {
			return model.ReturnsCached(method) && r.mayHold(method.Signature().Results().At(0).Type())
		})
	case *types.Struct:
		return depth > 0 && slices.ContainsFunc(slices.Collect(under.Fields()), func(field *types.Var) bool { return r.holdsLister(field.Type(), depth-1) })
	}
	return false
}

// UsesAddress reports whether an instruction compares two pointers to such objects, or has one as the key of a map.
func (r Readers) UsesAddress(instr ssa.Instruction) bool {
	return slices.ContainsFunc(identified(instr), func(v ssa.Value) bool {
		return r.Type != nil && types.Identical(ssax.Unboxed(v).Type(), types.NewPointer(r.Type))
	})
}

// identified returns the operands whose address matters to an instruction.
func identified(instr ssa.Instruction) []ssa.Value {
	switch instr := instr.(type) {
	case *ssa.BinOp:
		if (instr.Op == token.EQL || instr.Op == token.NEQ) && !ssax.IsZero(instr.X) && !ssax.IsZero(instr.Y) {
			return []ssa.Value{instr.X, instr.Y}
		}
	case *ssa.Lookup:
		return []ssa.Value{instr.Index}
	case *ssa.MapUpdate:
		return []ssa.Value{instr.Key}
	case *ssa.Call:
		if fn := instr.Call.StaticCallee(); fn != nil {
			return slices.DeleteFunc(slices.Clone(instr.Call.Args), func(arg ssa.Value) bool { return !mayCompare(fn, arg.Type()) })
		}
	}
	return nil
}

// mayCompare reports whether fn takes a t as a comparable type, as slices.Contains and sets do, or as the key of a sync.Map.
func mayCompare(fn *ssa.Function, t types.Type) bool {
	for i, argument := range fn.TypeArgs() {
		if constraint, ok := fn.TypeParams().At(i).Constraint().Underlying().(*types.Interface); ok && constraint.IsComparable() && types.Identical(argument, t) {
			return true
		}
	}
	method, ok := fn.Object().(*types.Func)
	return ok && model.Synchronises(method) && types.IsInterface(t)
}

// Anywhere returns a read or a handler of such objects in the package, or nil.
func (r Readers) Anywhere() ssa.Instruction {
	for _, fn := range r.Sources() {
		for _, instr := range Body(fn) {
			if _, isCall := instr.(ssa.CallInstruction); r.Reads(instr) || !isCall && r.ReadsCache(instr) {
				return instr
			}
		}
	}
	return nil
}

// CachedBy returns the cached objects that the function gets from one of its calls.
func (f *Flow) CachedBy(call ssa.CallInstruction) []*heap.Root {
	var roots []*heap.Root
	if value := call.Value(); value != nil {
		results := []ssa.Value{value}
		for _, extract := range ssax.Users[*ssa.Extract](value) {
			results = append(results, extract)
		}
		for _, result := range results {
			roots = append(roots, rootsOf(f.Values[result])...)
		}
	}
	given := func(root *heap.Root) bool {
		return slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool { return slices.Contains(rootsOf(f.Values[arg]), root) })
	}
	return slices.DeleteFunc(roots, func(root *heap.Root) bool { return !root.LeadsToCache() || given(root) })
}

func rootsOf(v *heap.Value) []*heap.Root { return timeline.Operand{Content: v}.Roots() }

// A Sequel is the search for what can look at the object after some instruction,
// in its function and in the callers in sight. It ends where a worker takes its next item.
type Sequel struct {
	Readers
	// SkipRetries leaves out the next attempt after a failure.
	SkipRetries bool
	seen        map[*ssa.Function]bool
}

// After returns what may get at the object once site has changed it, by another way than the own roots, or nil.
func (s *Sequel) After(f *Flow, site ssa.Instruction, own []*heap.Root) ssa.Instruction {
	if found := s.fromWrite(f, site, own, nil); found != nil {
		return found
	}
	return s.inCallers(f.SSA)
}

// fromWrite searches one function. It follows a write into its helper, where a read before it does not count.
func (s *Sequel) fromWrite(f *Flow, site ssa.Instruction, own []*heap.Root, entered []*ssa.Function) ssa.Instruction {
	helper, given := s.helperAt(f, site, own)
	if helper == nil || slices.Contains(entered, helper.SSA) || s.holdsOther(f, site, own) {
		return s.among(f, append(Afterwards(site), site), own)
	}
	var searched []ssa.Instruction
	for _, write := range helper.WritesTo(given) {
		if !slices.Contains(searched, write.Site) && s.fromWrite(helper, write.Site, given, append(entered, helper.SSA)) != nil {
			return site
		}
		searched = append(searched, write.Site)
	}
	return s.among(f, Afterwards(site), own)
}

// helperAt returns the one function of the package that a call runs, with the parameters that are the
// object. It returns nil if the object may reach the helper in another way, or the helper does not write to it.
func (s *Sequel) helperAt(f *Flow, site ssa.Instruction, own []*heap.Root) (*Flow, []*heap.Root) {
	call, ok := site.(*ssa.Call)
	if !ok || len(s.runs[call]) == 0 {
		return nil, nil
	}
	fn := call.Call.StaticCallee()
	if fn == nil || fn.Parent() != nil || slices.ContainsFunc(s.runs[call], func(other *ssa.Function) bool { return other != fn }) {
		return nil, nil
	}
	helper := s.FlowAt(fn.Pos())
	if helper == nil || helper.SSA != fn {
		return nil, nil
	}
	var given []*heap.Root
	holders := f.holdersOf(own)
	for i, arg := range call.Call.Args {
		switch roots := rootsOf(f.Values[arg]); {
		case slices.ContainsFunc(roots, func(root *heap.Root) bool { return slices.Contains(own, root) }):
			given = append(given, rootsOf(helper.Values[fn.Params[i]])...)
		case slices.ContainsFunc(roots, func(root *heap.Root) bool { return slices.Contains(holders, root) }):
			return nil, nil
		}
	}
	if len(helper.WritesTo(given)) == 0 {
		return nil, nil
	}
	return helper, given
}

func (s *Sequel) among(f *Flow, later []ssa.Instruction, own []*heap.Root) ssa.Instruction {
	if i := slices.IndexFunc(later, func(instr ssa.Instruction) bool { return s.holdsOther(f, instr, own) }); i >= 0 {
		return later[i]
	}
	return s.Find(later, func(instr ssa.Instruction) bool { return s.Reads(instr) || s.UsesAddress(instr) })
}

func (s *Sequel) holdsOther(f *Flow, instr ssa.Instruction, own []*heap.Root) bool {
	isOther := func(root *heap.Root) bool {
		return root.Kind == heap.Cached && !slices.Contains(own, root) && (root.Object().Type == nil || s.mayHold(root.Object().Type))
	}
	operands := operandsOf(instr)
	for _, operand := range operands {
		if closure, ok := operand.(*ssa.MakeClosure); ok {
			operands = append(operands, closure.Bindings...)
		}
	}
	for _, operand := range operands {
		if _, isVariable := operand.(*ssa.Alloc); isVariable {
			operands = append(operands, storedIn(operand)...)
		}
	}
	return slices.ContainsFunc(operands, func(v ssa.Value) bool { return f.Values[v].Mentions(isOther) || s.isOtherList(f, v, own) })
}

// isOtherList reports whether v is a list of such objects that another read has returned.
func (s *Sequel) isOtherList(f *Flow, v ssa.Value, own []*heap.Root) bool {
	return (ssax.Is[*types.Slice](v.Type()) || ssax.Is[*types.Map](v.Type())) && s.mayHold(v.Type()) && f.Values[v].Mentions(func(list *heap.Root) bool {
		return list.Kind == heap.Alloc && list.LeadsToCache() && list.Origin.Callee != "" && list.Origin.Callee != "append" &&
			!slices.ContainsFunc(own, func(root *heap.Root) bool { return root.Origin != nil && root.Origin.Position == list.Origin.Position })
	})
}

func (s *Sequel) inCallers(fn *ssa.Function) ssa.Instruction {
	if s.seen[fn] {
		return nil
	}
	if s.seen == nil {
		s.seen = map[*ssa.Function]bool{}
	}
	s.seen[fn] = true
	for _, call := range s.Callers(fn) {
		if takesWorkItems(call.Parent()) || s.startsWorker(call, fn) {
			continue
		}
		caller := s.FlowAt(cmp.Or(call.Pos(), call.Parent().Pos()))
		if caller == nil || caller.SSA != call.Parent() || s.mayRepeat(call, fn) {
			return call
		}
		// What the call returns is the object by its own way, and not by another.
		returned := caller.CachedBy(call)
		if s.holdsOther(caller, call, returned) {
			return call
		}
		if found := s.among(caller, Afterwards(call), returned); found != nil {
			return found
		}
		if found := s.inCallers(caller.SSA); found != nil {
			return found
		}
	}
	return nil
}

// mayRepeat reports whether a call that is handed fn may run it more than once.
func (s *Sequel) mayRepeat(call ssa.CallInstruction, fn *ssa.Function) bool {
	callee := ssax.Callee(call.Common())
	switch {
	case !s.hands(call, fn) || s.SkipRetries && model.RetriesOnFailure(callee):
		return false
	case callee == nil || model.RepeatsCallback(callee):
		return true
	}
	return len(s.Targets(call.Common())) > 0 || fn.Parent() != nil
}

// startsWorker reports whether a call hands fn to an informer or, with a work queue, to another package.
// Each run of fn is then a piece of work of its own.
func (s *Sequel) startsWorker(call ssa.CallInstruction, fn *ssa.Function) bool {
	callee := ssax.Callee(call.Common())
	return s.hands(call, fn) && (model.RegistersHandler(callee) || callee != nil && s.IsForeign(callee) &&
		slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool { return model.IsWorkQueue(arg.Type()) }))
}

func takesWorkItems(fn *ssa.Function) bool {
	for ; fn != nil; fn = fn.Parent() {
		for call := range ssax.Instructions[*ssa.Call](fn) {
			if model.TakesWorkItem(ssax.Callee(call.Common())) {
				return true
			}
		}
	}
	return false
}

func operandsOf(instr ssa.Instruction) []ssa.Value {
	var values []ssa.Value
	for _, operand := range instr.Operands(nil) {
		if *operand != nil {
			values = append(values, *operand)
		}
	}
	return values
}
