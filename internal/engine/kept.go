package engine

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A holder is a field or a package-level variable, and a way on from it.
type holder struct {
	node wiring.Node
	name string
	path access.Path
	typ  types.Type // of a field
}

// contributes reports whether linking can use what the function keeps.
func (f *frame) contributes() bool {
	return f.link.Follows && !f.link.IsSecondPass && f.space.HasCached() && f.mayAsk()
}

// noteKeptAtReturn records the cached objects that the function leaves in its
// receiver or in package-level variables.
func (f *frame) noteKeptAtReturn() {
	if !f.contributes() {
		return
	}
	for object := range f.state.All() {
		switch root := object.Root; {
		case root.Kind == heap.Global:
			f.noteKeptIn(object, 0)
		case root.Kind == heap.Param && root.Index == 0 && f.fn.Signature.Recv() != nil && f.fn.Syntax() != nil && !f.wires.IsCalled(f.fn):
			f.noteKeptIn(object, wiring.OfFunc(f.fn))
		}
	}
}

// noteKeptByHandler records the cached objects that a handler has left in memory from before it ran.
func (f *frame) noteKeptByHandler(before heap.State) {
	if !f.contributes() {
		return
	}
	for object, content := range f.state.All() {
		old, existed := before.Listed(object)
		isNew := !existed && object.Root.Kind == heap.Alloc && isMadeAt(object.Root, f.here())
		if old != content && object.Root.Kind != heap.Cached && !isNew {
			f.noteKeptIn(object, 0)
		}
	}
}

func isMadeAt(root *heap.Root, statement *trace.Chain) bool {
	return root.Origin == nil || statement == nil || root.Origin.Position == statement.Position
}

func (f *frame) noteKeptIn(object *heap.Loc, by wiring.Node) {
	for path, content := range f.state.Load(object).Parts() {
		parts := f.cachedIn(content)
		if len(parts) == 0 {
			continue
		}
		in, ok := f.holderOf(object.At(path...), bound.HolderDepth)
		if !ok {
			continue
		}
		for _, part := range parts {
			if in.typ != nil && !mayLeadToCache(in.typ, in.path.Then(part.path...)) {
				continue
			}
			read := part.cached.Root.Origin
			stored := trace.Step{Position: cmp.Or(f.keptAt[object], read).Position, Note: "from here it is kept in " + in.name}
			f.wires.Keep(wiring.Kept{Holder: in.node, Path: in.path.Then(part.path...), Part: part.cached.Path(), By: by, Way: append(read.Source(), stored)})
		}
	}
}

// A keptPart is cached memory at the end of a path from a value.
type keptPart struct {
	path   access.Path
	cached *heap.Loc
}

// cachedIn returns the nearest cached memory that v refers to, itself or through new
// memory. It leaves out a struct in which some fields are replaced.
func (f *frame) cachedIn(v *heap.Value) (parts []keptPart) {
	type visit struct {
		path  access.Path
		value *heap.Value
	}
	var seen []*heap.Root
	for queue := []visit{{nil, v}}; len(queue) > 0 && len(parts) < bound.KeptPlaces; queue = queue[1:] {
		next := queue[0]
		for _, term := range next.value.Alternatives() {
			switch root := term.Loc.Root; {
			case root.Kind == heap.Cached && len(next.value.Assigned()) == 0 && root.Origin != nil:
				parts = append(parts, keptPart{next.path, term.Loc})
			case root.Kind == heap.Alloc && term.Loc == root.Cell && len(seen) < bound.KeptPlaces && !slices.Contains(seen, root):
				seen = append(seen, root)
				for inner, content := range f.state.Load(root.Object()).Parts() {
					queue = append(queue, visit{next.path.Then(access.Deref).Then(inner...), content})
				}
			}
		}
	}
	return parts
}

// holderOf returns the nearest field or variable that l is reached from. It
// passes over the fields of generic types, which hold many things.
func (f *frame) holderOf(l *heap.Loc, depth int) (holder, bool) {
	for at := l; at.Parent != nil; at = at.Parent {
		owner := f.typeAt(at.Parent)
		switch {
		case at.Parent.Shape.IsObject(), owner != nil && model.IsAPIData(owner):
			return holder{}, false
		case owner != nil && at.Step.IsName() && f.hasHolders(owner):
			path, _ := l.Below(at)
			return holder{wiring.OfField(owner, string(at.Step)), ssax.TypeName(owner).Name() + "." + string(at.Step), path, typeAfter(owner, at.Step)}, true
		}
	}
	if name := l.Root.Name; l.Root.Kind == heap.Global {
		path, ok := l.Below(l.Root.Object())
		return holder{wiring.Global(name), name[strings.LastIndex(name, "/")+1:], path, nil}, ok
	}
	if referrer := f.referrerOf(l.Root); referrer != nil && depth > 0 {
		outer, ok := f.holderOf(referrer, depth-1)
		outer.path = outer.path.Then(l.Path()...)
		return outer, ok
	}
	return holder{}, false
}

// referrerOf returns a place that refers to root, or nil. A local variable does not count.
func (f *frame) referrerOf(root *heap.Root) *heap.Loc {
	for object, content := range f.state.All() {
		for path, part := range content.Parts() {
			if object.Root != root && object.Root.Kind != heap.Func && (len(path) > 0 || object.Root.Kind == heap.Global) && part.Meets(root.Value()) {
				return object.At(path...)
			}
		}
	}
	return nil
}

// noteRecopy records that the object in a holder is replaced by its own copy.
// From then on it is private, and when that is cannot be told from outside.
func (f *frame) noteRecopy(store *ssa.Store, addr, value *heap.Value) {
	field, ok := store.Addr.(*ssa.FieldAddr)
	if !ok || f.inTest || !slices.ContainsFunc(addr.Targets(), func(l *heap.Loc) bool { return f.isCopyOf(l, value) }) || !f.hasHolders(ssax.Indirect(field.X.Type())) {
		return
	}
	node := wiring.OfField(field.X.Type(), ssax.FieldOf(field).Name())
	if !slices.Contains(f.wires.Recopied, node) {
		f.wires.Recopied = append(f.wires.Recopied, node)
	}
}
