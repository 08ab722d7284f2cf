package ssax

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// WritesThrough returns the instructions that write through the reference v. It reports false
// if anything else is done with v than to write, and to test what is there before that.
func WritesThrough(v ssa.Value) ([]ssa.Instruction, bool) {
	w := writeWalk{seen: map[ssa.Value]bool{}}
	ok := w.onlyWrites(v)
	return w.writes, ok
}

type writeWalk struct {
	seen   map[ssa.Value]bool
	writes []ssa.Instruction
}

func (w *writeWalk) onlyWrites(v ssa.Value) bool {
	if w.seen[v] {
		return true
	}
	w.seen[v] = true
	return !slices.ContainsFunc(Users[ssa.Instruction](v), func(user ssa.Instruction) bool { return !w.accepts(user, v) })
}

func (w *writeWalk) accepts(user ssa.Instruction, v ssa.Value) bool {
	switch user := user.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Phi, *ssa.ChangeType:
		return w.onlyWrites(user.(ssa.Value))
	case *ssa.UnOp:
		return user.Op == token.MUL && isReference(user.Type()) && w.onlyWrites(user)
	case *ssa.Store:
		w.writes = append(w.writes, user)
		return user.Val != v
	case *ssa.MapUpdate:
		w.writes = append(w.writes, user)
		return user.Map == v
	case *ssa.Lookup:
		return isOnlyTested(user)
	case *ssa.BinOp:
		return true
	case *ssa.Call:
		if callee := Callee(user.Common()); callee != nil && callee.Origin().FullName() == "maps.Copy" && user.Call.Args[1] != v {
			w.writes = append(w.writes, user)
			return true
		}
		return isBuiltin(user, "delete") || isBuiltin(user, "len") && isOnlyTested(user) || IsAppendedBack(v)
	}
	return false
}

func isReference(t types.Type) bool {
	return Is[*types.Pointer](t) || Is[*types.Map](t) || Is[*types.Slice](t)
}

func isOnlyTested(v ssa.Value) bool {
	return !slices.ContainsFunc(Users[ssa.Instruction](v), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.If:
			return false
		case *ssa.Extract, *ssa.BinOp:
			return !isOnlyTested(user.(ssa.Value))
		}
		return true
	})
}

// IsAppendedBack reports whether v is only read for x = append(x, ...).
func IsAppendedBack(v ssa.Value) bool {
	users := Users[ssa.Instruction](v)
	if len(users) != 1 || Loaded(v) == nil {
		return false
	}
	call, ok := users[0].(*ssa.Call)
	return ok && isBuiltin(call, "append") && !slices.ContainsFunc(Users[ssa.Instruction](call), func(user ssa.Instruction) bool {
		store, ok := user.(*ssa.Store)
		return !ok || !spellAlike(store.Addr, Loaded(v))
	})
}

// spellAlike reports whether two addresses select the same fields from one value.
func spellAlike(a, b ssa.Value) bool {
	x, isField := a.(*ssa.FieldAddr)
	if y, isOtherField := b.(*ssa.FieldAddr); isField && isOtherField {
		return x.Field == y.Field && spellAlike(x.X, y.X)
	}
	return a == b || Loaded(a) != nil && Loaded(b) != nil && spellAlike(Loaded(a), Loaded(b))
}

// IsNew reports whether v is memory that its instruction makes.
func IsNew(v ssa.Value) bool {
	switch Unboxed(v).(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice:
		return true
	}
	return false
}
