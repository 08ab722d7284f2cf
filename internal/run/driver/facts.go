package driver

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// facts are those of one package, by the name of their type and that of their object.
type facts map[string]*storedFact

// A storedFact is decoded at most once, and then shared by all importers.
// They get the decoded value in every case, as they would from the cache.
type storedFact struct {
	Encoded []byte

	once    sync.Once
	decoded reflect.Value
	err     error
}

// factName takes the name of a package-level object, or "" for the package itself.
func factName(object string, fact analysis.Fact) string {
	t := reflect.TypeOf(fact).Elem()
	return t.PkgPath() + "." + t.Name() + " " + object
}

// A factExchange gives the analyzers of one unit their access to facts. Its
// methods can fail only by panicking, which fails the analyzer that called them.
type factExchange struct {
	unit     *unit
	self     *types.Package
	exported facts

	thirdParty map[string]*unit                // by path, the same for all units
	beneath    func() map[*types.Package]*unit // the others, of which a path can have several
}

func (r *run) newFactExchange(u *unit, self *types.Package) factExchange {
	beneath := sync.OnceValue(func() map[*types.Package]*unit { return u.addBeneath(map[*types.Package]*unit{}) })
	return factExchange{u, self, facts{}, r.thirdParty, beneath}
}

func (u *unit) addBeneath(all map[*types.Package]*unit) map[*types.Package]*unit {
	for _, imported := range u.imports {
		if !imported.thirdParty && all[imported.declarations.Types] == nil {
			all[imported.declarations.Types] = imported
			imported.addBeneath(all)
		}
	}
	return all
}

func (e factExchange) exportPackageFact(fact analysis.Fact) { e.export("", fact) }

func (e factExchange) exportObjectFact(object types.Object, fact analysis.Fact) {
	if object.Parent() != e.self.Scope() {
		panic(fmt.Errorf("a fact about %s, which is not declared at package level", object))
	}
	e.export(object.Name(), fact)
}

// importPackageFact knows the direct imports alone, as go vet does.
func (e factExchange) importPackageFact(pkg *types.Package, fact analysis.Fact) bool {
	return (pkg == e.self || slices.Contains(e.self.Imports(), pkg)) && e.lookup(pkg, "", fact)
}

func (e factExchange) importObjectFact(object types.Object, fact analysis.Fact) bool {
	return object.Pkg() != nil && object.Parent() == object.Pkg().Scope() && e.lookup(object.Pkg(), object.Name(), fact)
}

func (e factExchange) export(object string, fact analysis.Fact) {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(fact); err != nil {
		panic(fmt.Errorf("encoding a fact: %w", err))
	}
	e.exported[factName(object, fact)] = &storedFact{Encoded: encoded.Bytes()}
}

func (e factExchange) lookup(pkg *types.Package, object string, fact analysis.Fact) bool {
	return e.factsOf(pkg).decode(pkg.Path(), object, fact)
}

// importLinkedFact knows the packages that the answers of a second pass name, imported or not.
func (e factExchange) importLinkedFact(path, object string, fact analysis.Fact) bool {
	linked := e.unit.linked[path]
	return linked != nil && linked.outcome.Facts.decode(path, object, fact)
}

func (all facts) decode(path, object string, fact analysis.Fact) bool {
	stored := all[factName(object, fact)]
	if stored == nil {
		return false
	}
	target := reflect.ValueOf(fact).Elem()
	stored.once.Do(func() {
		stored.decoded = reflect.New(target.Type())
		stored.err = gob.NewDecoder(bytes.NewReader(stored.Encoded)).DecodeValue(stored.decoded)
	})
	if stored.err != nil {
		panic(fmt.Errorf("decoding a fact of %s: %w", path, stored.err))
	}
	target.Set(stored.decoded.Elem())
	return true
}

func (e factExchange) allFacts(a *analysis.Analyzer) []analysis.PackageFact {
	var all []analysis.PackageFact
	for _, pkg := range append([]*types.Package{e.self}, e.self.Imports()...) {
		for _, prototype := range a.FactTypes {
			fact, _ := reflect.TypeAssert[analysis.Fact](reflect.New(reflect.TypeOf(prototype).Elem()))
			if e.lookup(pkg, "", fact) {
				all = append(all, analysis.PackageFact{Package: pkg, Fact: fact})
			}
		}
	}
	return all
}

func (e factExchange) factsOf(pkg *types.Package) facts {
	if pkg == e.self {
		return e.exported
	}
	if linked := e.unit.linked[pkg.Path()]; linked != nil {
		return linked.outcome.Facts
	}
	if u := cmp.Or(e.beneath()[pkg], e.thirdParty[pkg.Path()]); u != nil && u.summariser != nil {
		return u.summariser.outcome.Facts
	}
	return nil
}
