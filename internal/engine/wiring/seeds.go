package wiring

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
)

// seed returns the node at which an item starts, at the first of the positions that is known.
func (b *Builder) seed(item Item, at ...token.Pos) Node {
	item.At = trace.PositionOf(b.pkg.Prog.Fset, cmp.Or(at...))
	node := item.identity().sub(item.At.File, item.At.Line)
	if !b.noted[node] {
		b.noted[node] = true
		b.Seeds = append(b.Seeds, Seed{node, item})
	}
	return node
}

// identity is the same for the items that only start at different places.
func (item Item) identity() Node { return item.Node.sub(item.Name, int(item.Kind)) }

func positionOf(user ssa.Instruction) token.Pos {
	if user == nil {
		return token.NoPos
	}
	return cmp.Or(user.Pos(), user.Parent().Pos())
}

func (b *Builder) seedFunc(fn *ssa.Function, bindings []ssa.Value, user ssa.Instruction) Node {
	item := Item{Kind: Func, Package: b.Package, Name: NameOf(fn), Node: OfFunc(fn)}
	item.Captures = slices.ContainsFunc(bindings, func(captured ssa.Value) bool { return model.IsObject(ssax.Indirect(captured.Type())) })
	if store, ok := user.(*ssa.Store); ok {
		if element, ok := store.Addr.(*ssa.IndexAddr); ok && ssax.Is[*types.Pointer](element.X.Type()) {
			item.Table = local(element.X)
		}
	}
	b.Funcs[item.Name] = fn
	return b.seed(item, positionOf(user), fn.Pos())
}

// seedType leaves to the model what it knows better than the source does: the
// libraries' types, API objects, and the clients and listers of a generator.
func (b *Builder) seedType(box *ssa.MakeInterface, user ssa.Instruction) []Node {
	t, at := box.X.Type(), []token.Pos{box.X.Pos(), box.Pos(), positionOf(user)}
	declared := ssax.TypeName(t)
	switch {
	case model.IsNoDeepCopy(t) && ssax.IsTrue(box.X):
		return []Node{b.seed(Item{Kind: NoCopies}, at...)}
	case declared == nil || b.isLibrary(declared.Pkg()) || model.IsObject(t),
		declared.Pkg() == b.pkg.Pkg && b.isGenerated(declared.Pos()):
		return []Node{Unseen}
	}
	if _, isParam := box.X.(*ssa.Parameter); isParam || ssax.Loaded(box.X) != nil {
		at[0] = token.NoPos // that is where a variable is declared
	}
	item := Item{Kind: Type, Package: declared.Pkg().Path(), Name: declared.Name(), Node: OfType(t)}
	return append(b.embeddedClients(t), b.seed(item, at...))
}

// embeddedClients returns the fields through which a struct reads as a client itself.
func (b *Builder) embeddedClients(t types.Type) (nodes []Node) {
	if fields, ok := ssax.Indirect(t).Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Embedded() && model.IsReader(field.Type()) {
				nodes = append(nodes, OfField(t, field.Name()))
			}
		}
	}
	return nodes
}

// copySettings returns the seeds of a store into the options of a cache.
func (b *Builder) copySettings(store *ssa.Store) (nodes []Node) {
	field, ok := store.Addr.(*ssa.FieldAddr)
	switch {
	case !ok:
	case model.TurnsCopiesOff(field.X.Type(), ssax.FieldOf(field)):
		if off, _ := ssax.BoolAt(store.Val); off {
			nodes = append(nodes, b.seed(Item{Kind: NoCopies}, store.Pos()))
		}
	case model.ListsUncachedKinds(ssax.FieldOf(field)):
		for _, object := range ssax.Listed(store.Val) {
			nodes = append(nodes, b.seed(Item{Kind: Copies, Name: model.KindOf(ssax.Unboxed(object).Type())}, store.Pos()))
		}
	}
	return nodes
}

// copySettingsOfKind is copySettings for an entry of a map from objects to their settings.
func (b *Builder) copySettingsOfKind(entry *ssa.MapUpdate) []Node {
	setting := entry.Value
	if model.IsCacheOptions(setting.Type()) {
		setting = ssax.FieldValue(setting, string(model.NoDeepCopy))
	}
	off, isKnown := ssax.BoolAt(setting)
	if !isKnown || types.IsInterface(ssax.Unboxed(entry.Key).Type()) {
		return nil
	}
	item := Item{Kind: Copies, Name: model.KindOf(ssax.Unboxed(entry.Key).Type())}
	if off {
		item.Kind = NoCopies
	}
	return []Node{b.seed(item, entry.Pos())}
}
