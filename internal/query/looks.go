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
)

// Looks returns the instructions that may test a field of the operand, or compute something
// from it. Unlike the events of reading, they cover the metadata.
func (f *Flow) Looks(operand *timeline.Operand, change Change) []ssa.Instruction {
	overlaps := func(v ssa.Value) bool {
		return slices.ContainsFunc(f.Values[v].Targets(), func(l *heap.Loc) bool {
			field, ok := operand.FieldOf(l)
			return ok && field.Overlaps(change.Field)
		})
	}
	looks := slices.DeleteFunc(Body(f.SSA), func(instr ssa.Instruction) bool {
		switch instr := instr.(type) {
		case *ssa.UnOp:
			return instr.Op != token.MUL || !ssax.Is[*types.Basic](instr.Type()) || !overlaps(instr.X)
		case *ssa.Lookup:
			key, _ := ssax.Text(instr.Index)
			return change.Key.Differs(timeline.Key{Text: key}) || !overlaps(instr.X)
		case *ssa.Call:
			_, isBuiltin := instr.Call.Value.(*ssa.Builtin)
			isAsked := ssax.Is[*types.Basic](instr.Type()) && !isBuiltin && change.Field.IsInMap()
			return !isAsked || !slices.ContainsFunc(instr.Call.Args, overlaps)
		}
		return true
	})
	for _, read := range f.Touching(operand, timeline.Read) {
		if _, isByCall := read.Site.(ssa.CallInstruction); isByCall && read.Field.Overlaps(change.Field) {
			looks = append(looks, read.Site)
		}
	}
	return looks
}

// Feeds reports whether what one instruction yields may go into an operand of another.
func Feeds(from, to ssa.Instruction) bool {
	seen := map[ssa.Instruction]bool{}
	var feeds func(ssa.Instruction) bool
	feeds = func(instr ssa.Instruction) bool {
		if seen[instr] {
			return false
		}
		seen[instr] = true
		v, _ := instr.(ssa.Value)
		if store, ok := instr.(*ssa.Store); ok {
			v = store.Addr
			if element, ok := v.(*ssa.IndexAddr); ok {
				v = element.X
			}
		}
		return v != nil && v.Referrers() != nil && slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool { return user == to || feeds(user) })
	}
	return feeds(from)
}

// IsSurelyLocked reports whether a patch has an optimistic lock on every path: it may
// have one, and the function spells out the options of each patch that it makes.
func (f *Flow) IsSurelyLocked(patch *timeline.Event) bool {
	isSpelledOut := false
	for call := range ssax.Instructions[*ssa.Call](f.SSA) {
		if maker := ssax.Callee(call.Common()); maker != nil && model.KeepsPatchBase(maker) {
			options := ssax.Listed(call.Call.Args[len(call.Call.Args)-1])
			if isSpelledOut = len(options) > 0 && !slices.ContainsFunc(options, func(v ssa.Value) bool { return ssax.Unboxed(v) == v }); !isSpelledOut {
				break
			}
		}
	}
	return isSpelledOut && patch.Is(model.Locked)
}

// StoresGivenValue reports whether the function itself sets a scalar, or has a library make the change,
// from constants and parameters. A value that it computes, or that a helper chooses, may differ each time.
func (c Change) StoresGivenValue() bool {
	switch site := c.Site.(type) {
	case *ssa.Store:
		return isGiven(site.Val) && ssax.Is[*types.Basic](site.Val.Type())
	case *ssa.MapUpdate:
		return isGiven(site.Key) && isGiven(site.Value) && ssax.Is[*types.Basic](ssax.Unboxed(site.Value).Type())
	case *ssa.Call:
		return c.Inherited.Call == 0 && !slices.ContainsFunc(site.Call.Args[min(1, len(site.Call.Args)):], func(arg ssa.Value) bool { return !isGiven(arg) })
	}
	return false
}

// isGiven reports whether v is a constant, a scalar parameter, or a literal of those.
func isGiven(v ssa.Value) bool {
	switch v := ssax.Unboxed(v).(type) {
	case *ssa.Const:
		return true
	case *ssa.Parameter:
		return ssax.Is[*types.Basic](v.Type())
	case *ssa.Convert:
		return isGiven(v.X)
	case *ssa.UnOp:
		literal, ok := v.X.(*ssa.Alloc)
		return ok && len(ssax.Stores(literal)) == 0 && !slices.ContainsFunc(ssax.Users[*ssa.FieldAddr](literal), func(field *ssa.FieldAddr) bool {
			return slices.ContainsFunc(*field.Referrers(), func(user ssa.Instruction) bool {
				store, ok := user.(*ssa.Store)
				return !ok || !isGiven(store.Val)
			})
		})
	}
	return false
}
