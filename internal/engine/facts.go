package engine

import (
	"cmp"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/dispatch"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model"
)

// facts is what a package knows about those beneath it.
type facts struct {
	packageFacts map[*types.Package]*summary.Package // of the direct imports
	// inSight holds the imports whose types may stand behind an interface, by path.
	// A blank import is not among them: it must not change what the code is seen to do.
	inSight []*types.Package
}

func importFacts(pass *analysis.Pass) facts {
	isUsed := map[string]bool{}
	for _, file := range pass.Files {
		for _, spec := range file.Imports {
			if name := pass.TypesInfo.PkgNameOf(spec); name != nil && name.Name() != "_" {
				isUsed[name.Imported().Path()] = true
			} else if path, _ := strconv.Unquote(spec.Path.Value); spec.Name == nil {
				isUsed[path] = true
			}
		}
	}
	known := facts{packageFacts: map[*types.Package]*summary.Package{}}
	for _, imported := range pass.Pkg.Imports() {
		if fact := new(summary.Package); isUsed[imported.Path()] && pass.ImportPackageFact(imported, fact) {
			known.packageFacts[imported] = fact
			known.inSight = append(known.inSight, imported)
		}
	}
	slices.SortFunc(known.inSight, func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) })
	return known
}

// imported looks up a function of another package. A method has the type that declares it as its owner.
func (p *program) imported(pkg *types.Package, owner types.Object, name string) (summary.Func, bool) {
	var methods summary.Methods
	if owner != nil && p.pass.ImportObjectFact(owner, &methods) {
		return methods.Funcs.Lookup(name)
	}
	if fact := p.packageFacts[pkg]; fact != nil {
		return fact.Funcs.Lookup(name)
	}
	return summary.Func{}, false
}

// importedImplementations returns the methods in other packages that a call of method on an iface may run.
func (p *program) importedImplementations(iface *types.Interface, method *types.Func) []callee {
	var found []callee
	implements := dispatch.Implements(iface)
	for _, pkg := range p.inSight {
		for _, t := range p.packageFacts[pkg].Implementers {
			if !implements(t) {
				continue
			}
			if fn, ok := p.imported(pkg, pkg.Scope().Lookup(t.Declared), dispatch.MethodName(t, method.Name())); ok {
				found = append(found, callee{summary: fn.Summary, returns: fn.Returns, source: Use{pkg.Path(), fn.Name}, receiver: wiring.Declared(pkg.Path(), t.Declared)})
			}
		}
	}
	return found
}

// ownerOfMethod returns the package-level type that declares fn, or nil.
func ownerOfMethod(fn *types.Func) types.Object {
	if receiver := fn.Signature().Recv(); receiver != nil {
		return declarationOf(receiver.Type())
	}
	return nil
}

func declarationOf(t types.Type) types.Object {
	if declared := ssax.TypeName(t); declared != nil && declared.Pkg() != nil && declared.Parent() == declared.Pkg().Scope() {
		return declared
	}
	return nil
}

// exports gathers the functions of the facts by their owners. The package's own fact has no owner.
type exports map[types.Object]map[string]summary.Func

func (p *program) export(all exports, owner types.Object, name string, c callee) {
	if c.fn != nil {
		c.summary = p.summaryOf(c.fn)
	}
	isPlainCopier := c.summary != nil && c.summary.Copier && len(c.summary.Shares) == 0 && !c.summary.Omits
	if (c.summary == nil || isPlainCopier) && c.returns == directive.Unstated {
		return
	}
	if c.summary != nil {
		p.noteUse(c)
		if c.summary.Reach == summary.Answered {
			p.changed = append(p.changed, name)
		}
	}
	owners := []types.Object{owner}
	if owner != nil && !owner.Exported() {
		owners = append(owners, nil) // export data may lack the type, and then the fact about it
	}
	for _, owner := range owners {
		if all[owner] == nil {
			all[owner] = map[string]summary.Func{}
		}
		all[owner][name] = summary.Func{Name: name, Returns: c.returns, Summary: c.summary}
	}
}

// exportFacts describes the package to its importers.
func (p *program) exportFacts() {
	p.exportRuled()
	all := exports{}
	for _, fn := range p.funcs {
		if object, ok := fn.Object().(*types.Func); ok && object.Exported() && !p.hops.inTest(fn.Pos()) {
			p.export(all, ownerOfMethod(object), object.FullName(), p.calleeOf(fn))
		}
	}
	for object := range p.directives {
		p.export(all, ownerOfMethod(object), object.FullName(), p.declared(object))
	}
	for _, name := range slices.Sorted(maps.Keys(p.wires.Funcs)) {
		// Another package may call a function value, once the module is linked.
		if fn := p.wires.Funcs[name]; p.link.Follows && !p.hops.inTest(fn.Pos()) && p.mayBeGivenObjects(fn.Signature) {
			p.export(all, nil, name, p.calleeOf(fn))
		}
	}
	fact := &summary.Package{StatusKinds: p.statusKinds()}
	for _, t := range p.index.Types {
		if implementer := p.index.Describe(t); p.exportMethodSet(all, t, implementer) {
			fact.Implementers = append(fact.Implementers, implementer)
		}
	}
	fact.Funcs = summary.NewFuncs(slices.Collect(maps.Values(all[nil])))
	p.pass.ExportPackageFact(fact)
	for owner, methods := range all {
		if owner != nil {
			p.pass.ExportObjectFact(owner, &summary.Methods{Funcs: summary.NewFuncs(slices.Collect(maps.Values(methods)))})
		}
	}
}

// exportMethodSet adds the methods of t, promoted ones included, and reports whether an interface can call any.
func (p *program) exportMethodSet(all exports, t types.Type, implementer summary.Implementer) (callable bool) {
	for selection := range p.pkg.Prog.MethodSets.MethodSet(t).Methods() {
		method := selection.Obj()
		if _, listed := model.Listed(method); listed || !method.Exported() || p.isLibraryPackage(method.Pkg()) {
			continue
		}
		if fn := p.index.Method(t, nil, method.Name()); fn != nil {
			p.export(all, declarationOf(t), dispatch.MethodName(implementer, method.Name()), p.calleeOf(fn))
			callable = true
		}
	}
	return callable
}
