package engine

import (
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// observeSaves notes how the branches in front of each save relate to the writes
// that it stores: timeline.Detail's Steers, BesideSave and Compared. It runs before the
// function is summarised, since callers cannot see its branches.
func (fn *Function) observeSaves() {
	arms := sync.OnceValue(func() arms { return armsOf(fn.SSA.Syntax()) })
	for _, save := range fn.Landmarks {
		if !save.Saves() {
			continue
		}
		conditions := fn.deciding(save.Site.Block())
		if len(conditions) == 0 {
			continue
		}
		for _, condition := range conditions {
			for _, field := range fn.comparedBy(condition, &save.Subject, bound.ConditionDepth) {
				save.Compared |= field.Part()
			}
		}
		sites := map[ssa.Instruction]*steering{save.Site: {}}
		for write, field := range fn.Accesses(&save.Subject, timeline.Write) {
			if write.Node().Rank() >= save.Node().Rank() || field.Part()&save.Stores == 0 {
				continue
			}
			s := sites[write.Site]
			if s == nil {
				s = &steering{Function: fn, write: write.Site, seen: map[ssa.Value]bool{}}
				s.setsFlag = slices.ContainsFunc(conditions, s.tellsOf)
				s.sharesArm = fn.isBeside(arms().around(write.Site.Pos()), save, conditions)
				sites[write.Site] = s
			}
			steers := s.setsFlag || slices.ContainsFunc(s.compared, func(v ssa.Value) bool { return fn.looksAt(v, &save.Subject, field.Overlaps, 0) })
			beside := s.sharesArm || write.Site != save.Site && write.Manner.Replaces() && fn.isTestedFirst(write, field, save, conditions)
			if (steers || beside) && fn.Before(write, save) {
				for _, related := range append(fn.preparing(write, field, save), write) {
					related.Steers, related.BesideSave = related.Steers || steers, related.BesideSave || beside
				}
			}
		}
	}
}

// A steering is how the conditions of one save depend on one statement that writes.
type steering struct {
	*Function
	write ssa.Instruction
	seen  map[ssa.Value]bool

	setsFlag, sharesArm bool
	compared            []ssa.Value // structs and references that a condition compares after the write
}

// preparing returns the writes to a copy that an assignment then puts in the saved object.
func (fn *Function) preparing(assignment *timeline.Event, assigned access.Field, save *timeline.Event) (writes []*timeline.Event) {
	if !save.Subject.Content.Mentions(func(root *heap.Root) bool { return root.Kind == heap.Copy && root != assignment.At.Root }) {
		return nil
	}
	for write, field := range fn.Accesses(&save.Subject, timeline.Write) {
		if write.At.Root.Kind == heap.Copy && write.At.Root != assignment.At.Root && assigned.Contains(field) && fn.Before(write, assignment) {
			writes = append(writes, write)
		}
	}
	return writes
}

// decidingBranches returns the nearest branches on the way to block, loops and error checks excepted.
func (fn *Function) decidingBranches(block *ssa.BasicBlock) []*ssa.If {
	var branches []*ssa.If
	for ; block != nil && len(branches) < bound.DecidingBranches; block = block.Idom() {
		// An arm is entered by branches alone: by several, if its condition has an || in it.
		if slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool { return len(pred.Succs) < 2 }) {
			continue
		}
		for _, pred := range block.Preds {
			if branch := pred.Instrs[len(pred.Instrs)-1].(*ssa.If); !fn.Layout.EndsLoop(pred) && !ssax.TestsError(branch) {
				branches = append(branches, branch)
			}
		}
	}
	return branches
}

// deciding returns their conditions.
func (fn *Function) deciding(block *ssa.BasicBlock) (conditions []ssa.Value) {
	for _, branch := range fn.decidingBranches(block) {
		conditions = append(conditions, branch.Cond)
	}
	return conditions
}

// IsDecidedAfter reports whether, once a change is made, a branch still decides if the save is.
func (fn *Function) IsDecidedAfter(save, change *timeline.Event) bool {
	return slices.ContainsFunc(fn.decidingBranches(save.Site.Block()), func(branch *ssa.If) bool { return fn.Layout.Precedes(change.Site, branch) })
}

// DependsOnOtherParts reports whether branches between a change and a save decide on the save,
// and each looks at the saved object, but none at the given part.
func (fn *Function) DependsOnOtherParts(save, change *timeline.Event, part access.Part) bool {
	conditions := slices.DeleteFunc(fn.deciding(save.Site.Block()), func(condition ssa.Value) bool {
		test, ok := condition.(ssa.Instruction)
		return ok && test.Block() != change.Site.Block() && test.Block().Dominates(change.Site.Block())
	})
	return len(conditions) > 0 && !slices.ContainsFunc(conditions, func(condition ssa.Value) bool {
		return !fn.looksAt(condition, &save.Subject, func(access.Field) bool { return true }, bound.ConditionDepth) ||
			fn.looksAt(condition, &save.Subject, func(field access.Field) bool { return field.Part()&part != 0 }, bound.ConditionDepth)
	})
}

// tellsOf reports whether v tells that the write happened: it is a flag that the
// write sets or returns, or compares a number or a text from before it with one from after.
func (s *steering) tellsOf(v ssa.Value) bool {
	if s.seen[v] || ssax.IsError(v.Type()) {
		return false
	}
	s.seen[v] = true
	if call, ok := ssax.CallOf(v); ok && call == s.write {
		return ssax.Is[*types.Basic](v.Type()) || ssax.Is[*types.Slice](v.Type())
	}
	switch v := v.(type) {
	case *ssa.Phi:
		return slices.ContainsFunc(v.Edges, s.tellsOf) || s.isSetWith(v, s.write) || slices.ContainsFunc(ssax.ShortCircuits(v), s.tellsOf)
	case *ssa.UnOp:
		return s.tellsOf(v.X) || slices.ContainsFunc(ssax.Stores(v.X), func(store *ssa.Store) bool {
			return ssax.IsBool(store.Val.Type()) && (store.Block() == s.write.Block() || s.tellsOf(store.Val))
		})
	case *ssa.BinOp:
		return !comparesTexts(v) && (s.tellsOf(v.X) || s.tellsOf(v.Y)) || s.comparesAcross(v, v.X, v.Y)
	case *ssa.Call:
		args := v.Call.Args[max(0, len(v.Call.Args)-2):]
		_, isBuiltin := v.Call.Value.(*ssa.Builtin)
		return isBuiltin && slices.ContainsFunc(args, s.tellsOf) || len(args) == 2 && s.comparesAcross(v, args[0], args[1])
	}
	return false
}

// comparesTexts reports whether neither side is a constant, so that neither is a flag.
func comparesTexts(comparison *ssa.BinOp) bool {
	basic, ok := comparison.X.Type().Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0 && !isConstant(comparison.X) && !isConstant(comparison.Y)
}

// isSetWith reports whether the flag gets a value in the branch that holds the write.
func (fn *Function) isSetWith(flag *ssa.Phi, write ssa.Instruction) bool {
	branch := write.Block()
	if branch.Dominates(flag.Block()) || !ssax.Is[*types.Basic](flag.Type()) {
		return false
	}
	loop := fn.Layout.Loop(branch)
	return slices.ContainsFunc(flag.Block().Preds, func(pred *ssa.BasicBlock) bool {
		return (loop == nil || fn.Layout.InLoop(loop, pred)) && branch.Dominates(pred)
	})
}

// comparesAcross reports whether a comparison after the write has a number or a text
// from before it. It adds other operands to compared, since they tell of some fields only.
func (s *steering) comparesAcross(comparison ssa.Instruction, a, b ssa.Value) bool {
	a, b = ssax.Unboxed(a), ssax.Unboxed(b)
	_, constantA := a.(*ssa.Const)
	_, constantB := b.(*ssa.Const)
	if constantA || constantB || !types.Identical(ssax.Indirect(a.Type()), ssax.Indirect(b.Type())) || !s.Layout.Precedes(s.write, comparison) {
		return false
	}
	if !ssax.Is[*types.Basic](a.Type()) {
		s.compared = append(s.compared, a, b)
		return false
	}
	return slices.ContainsFunc([]ssa.Value{a, b}, func(operand ssa.Value) bool {
		definition, ok := operand.(ssa.Instruction)
		return ok && s.Layout.Precedes(definition, s.write)
	})
}
