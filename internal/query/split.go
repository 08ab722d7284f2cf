package query

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Split is a point in a function at which one variable would be given a copy of
// its object. It tells the uses that follow that variable from those that would
// stay with the original.
type Split struct {
	*Flow
	At     token.Pos
	Writes []*timeline.Event // to the object
	// Upstream is set if the list or the interface that the variable comes from gets the copy too.
	Upstream bool

	targets []*heap.Loc
	holders []*heap.Root // memory that was given the object before the point
}

// WritesTo returns the events that change the memory of the roots: writes, and requests that decode a reply into it.
func (f *Flow) WritesTo(roots []*heap.Root) []*timeline.Event {
	return slices.DeleteFunc(slices.Clone(f.Events), func(e *timeline.Event) bool {
		return !slices.ContainsFunc(Changed(e), func(l *heap.Loc) bool { return slices.Contains(roots, l.Root) })
	})
}

// Changed returns the locations that an event is known to change.
func Changed(e *timeline.Event) []*heap.Loc {
	switch {
	case e.Replies():
		return e.Subject.Objects
	case e.Kind == timeline.Write && e.Manner.Visible():
		return []*heap.Loc{e.At}
	}
	return nil
}

// Split returns the split of the roots' object at a point.
func (f *Flow) Split(at token.Pos, roots []*heap.Root, upstream bool) *Split {
	s := &Split{Flow: f, At: at, Writes: f.WritesTo(roots), Upstream: upstream}
	for _, write := range s.Writes {
		for _, target := range Changed(write) {
			if slices.Contains(roots, target.Root) && !slices.Contains(s.targets, target) {
				s.targets = append(s.targets, target)
			}
		}
	}
	for known := -1; known < len(s.holders); {
		known = len(s.holders)
		for _, instr := range Body(f.SSA) {
			for _, holder := range s.givenBy(instr, roots) {
				if !slices.Contains(s.holders, holder) && !slices.Contains(roots, holder) {
					s.holders = append(s.holders, holder)
				}
			}
		}
	}
	return s
}

// givenBy returns the memory that an instruction before the point may put the object in.
func (s *Split) givenBy(instr ssa.Instruction, roots []*heap.Root) []*heap.Root {
	if s.isLate(instr) {
		return nil
	}
	switch instr := instr.(type) {
	case *ssa.Store:
		if s.shows(instr.Val) {
			return rootsOf(s.Values[instr.Addr])
		}
	case *ssa.MapUpdate:
		if s.shows(instr.Value) {
			return rootsOf(s.Values[instr.Map])
		}
	case *ssa.MakeClosure:
		if slices.ContainsFunc(instr.Bindings, s.shows) {
			return rootsOf(s.Values[instr])
		}
	case *ssa.Call:
		made := s.CachedBy(instr)
		isRead := slices.ContainsFunc(roots, func(root *heap.Root) bool {
			return slices.ContainsFunc(made, func(other *heap.Root) bool {
				return root.Origin != nil && other.Origin != nil && other.Origin.Position == root.Origin.Position
			})
		})
		if isRead || slices.ContainsFunc(instr.Call.Args, s.shows) {
			for _, operand := range operandsOf(instr) {
				made = append(made, slices.DeleteFunc(rootsOf(s.Values[operand]), func(root *heap.Root) bool { return !s.mayFill(instr, root) })...)
			}
			return slices.DeleteFunc(made, func(root *heap.Root) bool { return root.Kind == heap.Cached || !root.LeadsToCache() })
		}
	}
	return nil
}

// mayFill reports whether a call may store something in root's memory. What a library keeps leaves no write.
func (s *Split) mayFill(call *ssa.Call, root *heap.Root) bool {
	_, isBuiltin := call.Call.Value.(*ssa.Builtin)
	return isBuiltin || isLibraryCall(call.Common()) || root.Kind != heap.Copy && root.Kind != heap.Reply ||
		slices.ContainsFunc(s.On(root), func(e *timeline.Event) bool { return e.Site == call && e.Kind != timeline.Read })
}

// shows reports whether one of the writes can be seen through v.
func (s *Split) shows(v ssa.Value) bool {
	value := s.Values[v]
	return value.Mentions(func(root *heap.Root) bool { return slices.Contains(s.holders, root) }) ||
		slices.ContainsFunc(s.targets, func(target *heap.Loc) bool {
			if _, ok := value.Shares(target); ok {
				return true
			}
			if target.Step == access.Rest {
				target = target.Parent
			}
			return slices.ContainsFunc(value.Alternatives(), func(term heap.Term) bool { return term.Loc.Step == access.Addr && term.Loc.Within(target) })
		})
}

// isLate reports whether an instruction stands after the point. One that SSA makes up goes with its operands.
func (s *Split) isLate(instr ssa.Instruction) bool {
	if _, isPhi := instr.(*ssa.Phi); instr.Pos().IsValid() || isPhi {
		return instr.Pos() >= s.At
	}
	return slices.ContainsFunc(operandsOf(instr), func(v ssa.Value) bool {
		definition, ok := v.(ssa.Instruction)
		return ok && s.isLate(definition)
	})
}

// names adds the values from before the point by which v shows the object.
func (s *Split) names(v ssa.Value, found map[ssa.Value]bool) {
	instr, isInstr := v.(ssa.Instruction)
	if _, seen := found[v]; seen {
		return
	}
	found[v] = false
	if !isInstr || !s.isLate(instr) && !s.passesOn(v) {
		found[v] = s.shows(v)
		return
	}
	for _, operand := range operandsOf(instr) {
		s.names(operand, found)
	}
}

// passesOn reports whether v is the same variable as its operand, or gets the copy from it.
func (s *Split) passesOn(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Phi:
		return true
	case *ssa.Extract:
		_, isResult := v.Tuple.(*ssa.Call)
		return s.Upstream && !isResult
	case *ssa.UnOp:
		_, isElement := v.X.(*ssa.IndexAddr)
		return s.Upstream && isElement || isCell(v.X) && !v.Pos().IsValid()
	case *ssa.TypeAssert, *ssa.IndexAddr, *ssa.Next, *ssa.Range:
		return s.Upstream
	case *ssa.MakeClosure: // captures variables, and so sees what they are given later
		return true
	}
	return false
}

// isCell reports whether v is the address of a variable.
func isCell(v ssa.Value) bool {
	switch v.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
		return true
	}
	return false
}

func (s *Split) namesIn(instr ssa.Instruction) []ssa.Value {
	found := map[ssa.Value]bool{}
	for _, operand := range operandsOf(instr) {
		if s.shows(operand) {
			s.names(operand, found)
		}
	}
	var names []ssa.Value
	for v, isName := range found {
		if isName {
			names = append(names, v)
		}
	}
	return names
}

// Strays returns the instructions that could see a write only through the original: they use
// another name than the writes do, or have put the object where it outlives the function.
func (s *Split) Strays() []ssa.Instruction {
	var strays []ssa.Instruction
	isDone := map[ssa.Instruction]bool{} // a call may make many writes
	for _, write := range s.Writes {
		if isDone[write.Site] || !s.isLate(write.Site) {
			continue
		}
		isDone[write.Site] = true
		own, namer := s.ownNames(write)
		if len(own) > 1 && !s.areOneVariable(own, namer) {
			strays = append(strays, write.Site)
		}
		later := Afterwards(write.Site)
		for _, instr := range Body(s.SSA) {
			isAfter := slices.Contains(later, instr)
			switch {
			case s.isLate(instr) && consumes(instr) && (isAfter || s.Layout.Leads(instr, write.Site) && stores(instr)):
				if slices.ContainsFunc(s.namesIn(instr), func(name ssa.Value) bool { return !slices.Contains(own, name) }) {
					strays = append(strays, instr)
				}
			case !s.isLate(instr) && (s.keeps(instr, own) && s.Layout.Leads(instr, write.Site) || isAfter && s.revisits(instr, own)):
				strays = append(strays, instr)
			}
		}
	}
	return strays
}

// ownNames returns the names that a write goes by, and the instruction that shows them. If it goes
// through memory that is filled after the point, that is the first instruction to use the object.
func (s *Split) ownNames(write *timeline.Event) ([]ssa.Value, ssa.Instruction) {
	if names := s.namesIn(write.Site); len(names) > 0 {
		return names, write.Site
	}
	for _, block := range s.Layout.Blocks {
		for _, instr := range block.Instrs {
			if names := s.namesIn(instr); s.isLate(instr) && len(names) > 0 {
				return names, instr
			}
		}
	}
	return nil, write.Site
}

// areOneVariable reports whether the names all meet in one operand of instr, as the arms of a branch do.
func (s *Split) areOneVariable(names []ssa.Value, instr ssa.Instruction) bool {
	return slices.ContainsFunc(operandsOf(instr), func(operand ssa.Value) bool {
		found := map[ssa.Value]bool{}
		s.names(operand, found)
		return !slices.ContainsFunc(names, func(name ssa.Value) bool { return !found[name] })
	})
}

// consumes leaves out the instructions that only find their way in memory.
func consumes(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Field, *ssa.Phi, *ssa.Extract, *ssa.TypeAssert, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType, *ssa.BinOp:
		return false
	case *ssa.Call:
		builtin, ok := instr.Call.Value.(*ssa.Builtin)
		return !ok || builtin.Name() != "len" || !isList(instr.Call.Args[0])
	}
	return true
}

func stores(instr ssa.Instruction) bool {
	switch instr.(type) {
	case *ssa.Store, *ssa.MapUpdate, *ssa.Send, *ssa.Call:
		return true
	}
	return false
}

// keeps reports whether an instruction before the point leaves the original where others can look later.
func (s *Split) keeps(instr ssa.Instruction, own []ssa.Value) bool {
	switch instr := instr.(type) {
	case *ssa.Send, *ssa.Go, *ssa.Defer:
		return slices.ContainsFunc(s.namesIn(instr), func(name ssa.Value) bool { return !isCell(name) || !slices.Contains(own, name) })
	case *ssa.Store:
		if slices.Contains(own, instr.Addr) {
			return false
		}
	}
	return slices.ContainsFunc(s.givenBy(instr, nil), outlivesCall)
}

func outlivesCall(root *heap.Root) bool { return root.Kind != heap.Alloc && root.Kind != heap.Func }

// revisits reports whether an instruction before the point comes to the same object
// again in a later round. Each round of a single loop over a list has another element.
func (s *Split) revisits(instr ssa.Instruction, own []ssa.Value) bool {
	if _, isElement := instr.(*ssa.IndexAddr); !isElement && !consumes(instr) {
		_, isAssertion := instr.(*ssa.TypeAssert)
		if _, isField := instr.(*ssa.FieldAddr); !isAssertion && !isField {
			return false
		}
	}
	loop := s.Layout.Loop(instr.Block())
	return loop != nil && slices.ContainsFunc(s.namesIn(instr), func(name ssa.Value) bool {
		definition, ok := name.(ssa.Instruction)
		if slices.Contains(own, name) || ok && s.Layout.InLoop(loop, definition.Block()) {
			return false
		}
		return !stepsThrough(instr, loop) || s.isInOuterLoop(loop, definition)
	})
}

// stepsThrough reports whether instr takes the element of the current round.
func stepsThrough(instr ssa.Instruction, loop *ssa.BasicBlock) bool {
	switch instr := instr.(type) {
	case *ssa.Next:
		return true
	case *ssa.IndexAddr:
		index, ok := instr.Index.(ssa.Instruction)
		_, isCounter := index.(*ssa.Phi)
		return ok && index.Block() == loop && (isCounter || loop.Comment == "rangeindex.loop")
	}
	return false
}

// isInOuterLoop reports whether a loop may start anew while the definition, nil for a parameter, stands.
func (s *Split) isInOuterLoop(loop *ssa.BasicBlock, definition ssa.Instruction) bool {
	return slices.ContainsFunc(s.Layout.Blocks, func(outer *ssa.BasicBlock) bool {
		return outer != loop && s.Layout.InLoop(outer, loop) && (definition == nil || !s.Layout.InLoop(outer, definition.Block()))
	})
}

// AddressUse returns an instruction after the point that compares the object's pointer, or has it as a key, or nil.
func (s *Split) AddressUse() ssa.Instruction {
	for _, instr := range Body(s.SSA) {
		if s.isLate(instr) && slices.ContainsFunc(identified(instr), s.shows) {
			return instr
		}
	}
	return nil
}

func isList(v ssa.Value) bool { return ssax.Is[*types.Slice](v.Type()) }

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
