package engine

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/dispatch"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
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
	hops   *hops
	budget int // of steps, for each function
	detail int // how many of those go into calls in full

	facts
	linking
	recursion
	generated   map[*token.File]bool
	holding     map[types.Type]bool // the answers of mayHoldObjects
	holderTypes map[types.Type]bool // and of hasHolders
	digests     map[types.Type]heap.TypeDigest
	directives  map[*types.Func]directive.Sharing
	callees     map[types.Object]callee
	implemented map[invocation][]callee
	unordered   map[*summary.Summary]*summary.Summary
	cacheReads  map[ssa.Instruction]bool
	clientCalls map[ssa.Instruction]bool
}

func newProgram(pass *analysis.Pass, result *Package) *program {
	p := &program{
		pass:        pass,
		result:      result,
		hops:        newHops(pass),
		budget:      bound.Steps,
		detail:      bound.DetailedSteps,
		facts:       importFacts(pass),
		recursion:   recursion{analyses: map[*ssa.Function]*analysed{}, provisional: map[*summary.Summary]*summary.Summary{}},
		generated:   map[*token.File]bool{},
		holding:     map[types.Type]bool{},
		holderTypes: map[types.Type]bool{},
		digests:     map[types.Type]heap.TypeDigest{},
		directives:  map[*types.Func]directive.Sharing{},
		callees:     map[types.Object]callee{},
		implemented: map[invocation][]callee{},
		unordered:   map[*summary.Summary]*summary.Summary{},
		cacheReads:  map[ssa.Instruction]bool{},
		clientCalls: map[ssa.Instruction]bool{},
	}
	prog := ssax.NewProgram(pass.Fset, pass.Pkg, pass.TypesInfo, 0)
	var files []*ast.File
	for _, file := range pass.Files {
		p.generated[pass.Fset.File(file.FileStart)] = ast.IsGenerated(file)
		files = append(files, withoutBoilerplate(pass, file))
	}
	p.pkg = prog.CreatePackage(pass.Pkg, files, pass.TypesInfo, false)
	p.pkg.Build()
	for _, file := range files {
		p.declare(file)
	}
	p.addFunc(p.pkg.Func("init"))
	p.index = dispatch.NewIndex(p.pkg, p.funcs)
	p.startLinking()
	return p
}

func (p *program) isGenerated(pos token.Pos) bool { return p.generated[p.pass.Fset.File(pos)] }

// isLibraryPackage reports whether the model alone speaks for pkg. The path of
// the user's own module may look like one in the standard library.
func (p *program) isLibraryPackage(pkg *types.Package) bool {
	if pkg == nil {
		return true
	}
	isOwn := pkg == p.pass.Pkg || model.IsLocal(p.pass.Module) && strings.HasPrefix(pkg.Path()+"/", p.pass.Module.Path+"/")
	return !isOwn && model.IsLibrary(pkg.Path())
}

// withoutBoilerplate drops the bodies of the generated methods that the model
// speaks for. The user's own DeepCopy methods stay, since they may be out of date.
func withoutBoilerplate(pass *analysis.Pass, file *ast.File) *ast.File {
	if !ast.IsGenerated(file) {
		return file
	}
	trimmed := *file
	trimmed.Decls = slices.Clone(file.Decls)
	for i, decl := range file.Decls {
		method, ok := decl.(*ast.FuncDecl)
		if !ok || method.Recv == nil {
			continue
		}
		if object, ok := pass.TypesInfo.Defs[method.Name].(*types.Func); ok {
			if _, listed := model.Listed(object); listed && (!model.IsCopier(object) || !model.IsLocal(pass.Module)) {
				trimmed.Decls[i] = &ast.FuncDecl{Doc: method.Doc, Recv: method.Recv, Name: method.Name, Type: method.Type}
			}
		}
	}
	return &trimmed
}

// declare finds the functions of a file, and what directives say about them.
func (p *program) declare(file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if object, ok := p.pass.TypesInfo.Defs[decl.Name].(*types.Func); ok {
				p.noteDirective(object, decl.Doc)
				p.addFunc(p.pkg.Prog.FuncValue(object))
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

// analyseAll hands the summaries to the importers, and the functions to the rules.
func (p *program) analyseAll() {
	for _, fn := range p.funcs {
		if !p.isIdleTest(fn) {
			p.summaryOf(fn)
		}
	}
	p.exportFacts()
	for _, fn := range p.funcs {
		if a := p.analyses[fn]; a != nil && a.account != nil {
			p.result.Functions = append(p.result.Functions, a.account)
		}
	}
	if p.link.Follows {
		p.result.Contribution = p.contribution()
	}
	p.result.program = p
	p.result.CacheReads, p.result.ClientCalls = len(p.cacheReads), len(p.clientCalls)
}
