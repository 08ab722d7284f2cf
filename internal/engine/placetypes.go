package engine

import (
	"go/types"
	"hash/crc32"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// hasHolders reports whether t is a struct of the user's own that is no part of an API object.
func (p *program) hasHolders(t types.Type) bool {
	has, ok := p.holderTypes[t]
	if !ok {
		named, isNamed := types.Unalias(t).(*types.Named)
		has = isNamed && ssax.Is[*types.Struct](t) && named.TypeParams().Len() == 0 && !p.isLibraryPackage(named.Obj().Pkg()) && !model.IsAPIData(t)
		p.holderTypes[t] = has
	}
	return has
}

// isPrivateStruct reports whether t is such a struct, and is not made to be encoded.
func (p *program) isPrivateStruct(t types.Type) bool { return p.hasHolders(t) && !model.IsTagged(t) }

// asPrivateField marks the fields at addr as those of a private struct, and drops the ones in an API
// object. Paths have no types, so the fields of two structs behind one interface may have been confused.
func asPrivateField(addr *heap.Value) *heap.Value {
	isInObject := func(term heap.Term) bool {
		root, field := term.Loc.Root, term.Loc.At(access.Deref)
		return root.Kind == heap.Cached && (root.IsAPIData || root.Object().Shape.IsObject()) || field.Step.IsName() && field.Parent.Shape.IsObject()
	}
	if slices.ContainsFunc(addr.Alternatives(), isInObject) {
		addr = heap.Of(slices.DeleteFunc(slices.Clone(addr.Terms), isInObject)...)
	}
	for _, term := range addr.Alternatives() {
		if field := term.Loc.At(access.Deref); field.Step.IsName() {
			field.IsPrivateField = true
		}
	}
	return addr
}

func (p *program) digestOf(t types.Type) heap.TypeDigest {
	t = ssax.Indirect(t)
	digest, ok := p.digests[t]
	if !ok {
		digest = heap.TypeDigest(crc32.ChecksumIEEE([]byte(t.String())))
		p.digests[t] = digest
	}
	return digest
}

// typeAt returns the type of what l holds, or nil if that is not known.
func (f *frame) typeAt(l *heap.Loc) types.Type {
	switch {
	case l.Type != nil:
		return l.Type
	case l.Parent != nil:
		return typeAfter(f.typeAt(l.Parent), l.Step)
	case l.Root.Kind != heap.Param:
		return nil
	case l.Root.Index < len(f.fn.Params):
		return f.fn.Params[l.Root.Index].Type()
	}
	return f.fn.FreeVars[l.Root.Index-len(f.fn.Params)].Type()
}

// typeAfter returns the type that a step from outer, which may be nil, leads to, or nil.
func typeAfter(outer types.Type, step access.Step) types.Type {
	if outer == nil {
		return nil
	}
	switch under := outer.Underlying().(type) {
	case *types.Pointer:
		if step == access.Deref {
			return under.Elem()
		}
	case interface{ Elem() types.Type }:
		if step == access.Deref {
			return outer
		}
		if step == access.Elem {
			return under.Elem()
		}
	case *types.Struct:
		for field := range under.Fields() {
			if field.Name() == string(step) {
				return field.Type()
			}
		}
	}
	return nil
}

// mayLeadToCache reports whether a path from a t can end at a part of an API object.
// Past a bound, memory holds cached objects in places where none would fit.
func mayLeadToCache(t types.Type, path access.Path) bool {
	for _, step := range path {
		if types.IsInterface(t) || model.IsContainer(t) {
			return true
		}
		if t = typeAfter(t, step); t == nil {
			return false
		}
	}
	if list, ok := t.Underlying().(*types.Slice); ok && ssax.Is[*types.Basic](list.Elem()) {
		return true
	}
	return types.IsInterface(t) || model.IsAPIData(t) || model.FitsInObject(t)
}
