package driver

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/types"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// facts are the package facts of one package, by the name of their type.
type facts map[string]*storedFact

// A storedFact is decoded at most once, and then shared by all importers.
// They get the decoded value in every case, as they would from the cache.
type storedFact struct {
	Encoded []byte

	once    sync.Once
	decoded reflect.Value
	err     error
}

func factName(fact analysis.Fact) string {
	t := reflect.TypeOf(fact).Elem()
	return t.PkgPath() + "." + t.Name()
}

// A factExchange gives the analyzers of one unit their access to facts. Its
// methods can fail only by panicking, which fails the analyzer that called them.
type factExchange struct {
	unit     *unit
	self     *types.Package
	exported facts
}

func (e factExchange) exportFact(fact analysis.Fact) {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(fact); err != nil {
		panic(fmt.Errorf("encoding a fact: %w", err))
	}
	e.exported[factName(fact)] = &storedFact{Encoded: encoded.Bytes()}
}

func (e factExchange) importFact(pkg *types.Package, fact analysis.Fact) bool {
	stored := e.factsOf(pkg)[factName(fact)]
	if stored == nil {
		return false
	}
	target := reflect.ValueOf(fact).Elem()
	stored.once.Do(func() {
		stored.decoded = reflect.New(target.Type())
		stored.err = gob.NewDecoder(bytes.NewReader(stored.Encoded)).DecodeValue(stored.decoded)
	})
	if stored.err != nil {
		panic(fmt.Errorf("decoding a fact of %s: %w", pkg.Path(), stored.err))
	}
	target.Set(stored.decoded.Elem())
	return true
}

func (e factExchange) allFacts(a *analysis.Analyzer) []analysis.PackageFact {
	var all []analysis.PackageFact
	for _, pkg := range append([]*types.Package{e.self}, e.self.Imports()...) {
		for _, prototype := range a.FactTypes {
			fact, _ := reflect.TypeAssert[analysis.Fact](reflect.New(reflect.TypeOf(prototype).Elem()))
			if e.importFact(pkg, fact) {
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
	for _, imported := range e.unit.imports {
		if imported.declarations.Types == pkg && imported.summariser != nil {
			return imported.summariser.outcome.Facts
		}
	}
	return nil
}
