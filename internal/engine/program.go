package engine

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/dispatch"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A program is one package under analysis.
type program struct {
	pass   *analysis.Pass
	result *Package
	pkg    *ssa.Package
	funcs  []*ssa.Function // in source order, closures included
	index  *dispatch.Index
	places *places
	budget int // of steps, for each function

	imports    []*summary.Package // the facts of the direct imports, by path
	factOf     map[*types.Package]*summary.Package
	directives map[*types.Func]directive.Sharing

	recursion
	callees     map[types.Object]callee
	implemented map[invocation][]callee
	cacheReads  map[ssa.Instruction]bool
	clientCalls map[ssa.Instruction]bool
}

func newProgram(pass *analysis.Pass, result *Package) *program {
	p := &program{
		pass:        pass,
		result:      result,
		places:      newPlaces(pass),
		budget:      maxSteps,
		factOf:      map[*types.Package]*summary.Package{},
		directives:  map[*types.Func]directive.Sharing{},
		recursion:   recursion{analyses: map[*ssa.Function]*analysed{}, reentries: map[*summary.Summary]*summary.Summary{}},
		callees:     map[types.Object]callee{},
		implemented: map[invocation][]callee{},
		cacheReads:  map[ssa.Instruction]bool{},
		clientCalls: map[ssa.Instruction]bool{},
	}
	prog := ssa.NewProgram(pass.Fset, 0)
	for _, imported := range slices.SortedFunc(slices.Values(pass.Pkg.Imports()), byPath) {
		prog.CreatePackage(imported, nil, nil, true)
		if fact := new(summary.Package); pass.ImportPackageFact(imported, fact) {
			p.imports = append(p.imports, fact)
			p.factOf[imported] = fact
		}
	}
	p.pkg = prog.CreatePackage(pass.Pkg, pass.Files, pass.TypesInfo, false)
	p.pkg.Build()
	for _, file := range pass.Files {
		p.declare(file)
	}
	p.addFunc(p.pkg.Func("init"))
	p.index = dispatch.NewIndex(p.pkg, p.funcs)
	return p
}

func byPath(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) }

// declare finds the functions of a file, and what directives say about them.
func (p *program) declare(file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if object, ok := p.pass.TypesInfo.Defs[decl.Name].(*types.Func); ok {
				p.noteDirective(object, decl.Doc)
				if !strings.HasPrefix(object.Name(), "DeepCopy") {
					p.addFunc(p.pkg.Prog.FuncValue(object))
				}
			}
		case *ast.GenDecl:
			for node := range ast.Preorder(decl) {
				if field, ok := node.(*ast.Field); ok && len(field.Names) == 1 {
					if method, ok := p.pass.TypesInfo.Defs[field.Names[0]].(*types.Func); ok {
						p.noteDirective(method, field.Doc)
					}
				}
			}
		}
	}
}

func (p *program) noteDirective(fn *types.Func, doc *ast.CommentGroup) {
	if sharing := directive.Returns(doc); sharing != directive.Unstated {
		p.directives[fn] = sharing
	}
}

func (p *program) addFunc(fn *ssa.Function) {
	if fn != nil && len(fn.Blocks) > 0 {
		p.funcs = append(p.funcs, fn)
		for _, closure := range fn.AnonFuncs {
			p.addFunc(closure)
		}
	}
}

// fact describes the package to its importers.
func (p *program) fact() *summary.Package {
	funcs := map[string]summary.Func{}
	add := func(name string, c callee) {
		if c.fn != nil {
			c.summary = p.summaryOf(c.fn)
		}
		if c.summary != nil || c.returns != directive.Unstated {
			funcs[name] = summary.Func{Name: name, Returns: c.returns, Summary: c.summary}
		}
	}
	for _, fn := range p.funcs {
		if object, ok := fn.Object().(*types.Func); ok && object.Exported() && !p.places.inTest(fn.Pos()) {
			add(object.FullName(), p.calleeOf(fn))
		}
	}
	for object := range p.directives {
		add(object.FullName(), p.declared(object))
	}
	fact := &summary.Package{}
	for _, t := range p.index.Types {
		implementer, callable := p.index.Describe(t), false
		for selection := range p.pkg.Prog.MethodSets.MethodSet(t).Methods() {
			method := selection.Obj()
			if _, listed := model.Listed(method); listed || !method.Exported() || method.Pkg() == nil || method.Pkg() != p.pass.Pkg && model.IsLibrary(method.Pkg().Path()) {
				continue
			}
			if fn := p.index.Method(t, nil, method.Name()); fn != nil {
				add(dispatch.MethodName(implementer, method.Name()), p.calleeOf(fn))
				callable = true
			}
		}
		if callable {
			fact.Implementers = append(fact.Implementers, implementer)
		}
	}
	for _, fn := range funcs {
		fact.Funcs = append(fact.Funcs, fn)
	}
	slices.SortFunc(fact.Funcs, func(a, b summary.Func) int { return strings.Compare(a.Name, b.Name) })
	return fact
}

// analyseAll hands the summaries to the importers, and the flows to the rules.
func (p *program) analyseAll() {
	for _, fn := range p.funcs {
		p.summaryOf(fn)
	}
	p.pass.ExportPackageFact(p.fact())
	for _, fn := range p.funcs {
		if f := p.analyses[fn].flow; f != nil {
			p.result.flows = append(p.result.flows, f)
		}
	}
	p.result.CacheReads, p.result.ClientCalls = len(p.cacheReads), len(p.clientCalls)
}
