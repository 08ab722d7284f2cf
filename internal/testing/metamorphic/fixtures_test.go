package metamorphic

import (
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/internal/run/load"
	"github.com/aliaslint/aliaslint/internal/testing/fixture"
)

const (
	modulePath = "fixtures"
	apiFolder  = "api" // stands for generated code, and is never rewritten
)

// fixtures is the fixture module, type-checked. Nothing changes it once it is loaded.
type fixtures struct {
	root     string
	fset     *token.FileSet
	packages []*fixturePackage // those to rewrite
	files    []*file
	loaded   []*types.Package // with the libraries
	wants    []fixture.Mark

	// functions goes by the position of the name, since a package with tests is
	// checked twice and has two objects for each function.
	functions map[token.Position]*declaration
}

type fixturePackage struct {
	*load.Checked
	files []*file
}

type file struct {
	pkg          *fixturePackage
	syntax       *ast.File
	lines        *token.File
	content      []byte
	headerEnd    token.Pos // of the package clause and the imports
	declarations []*declaration
}

// A declaration spans whole lines, with the comments above and beside it.
type declaration struct {
	file       *file
	node       ast.Decl
	start, end token.Pos
}

func loadFixtures(t *testing.T, dir string) *fixtures {
	t.Helper()
	root, err := filepath.Abs(dir)
	check(t, err)
	root, err = filepath.EvalSymlinks(root)
	check(t, err)
	graph, err := load.List(t.Context(), load.Query{Dir: root, Patterns: []string{"./..."}, Tests: true})
	check(t, err)

	s := &fixtures{root: root, fset: token.NewFileSet(), functions: map[token.Position]*declaration{}}
	declared := map[*load.Package]load.Declarations{}
	checker := load.Checker{Toolchain: graph.Toolchain, Fset: s.fset, Imported: func(p *load.Package) load.Declarations { return declared[p] }}
	for _, p := range graph.Packages {
		if p.Named && isRewritten(p.Path) {
			checked := checker.Check(t.Context(), p, readSources(t, p))
			check(t, checked.Err)
			declared[p] = checked.Declarations
			s.add(checked)
		} else {
			declared[p] = checker.Declare(t.Context(), p, readSources(t, p))
		}
		if pkg := declared[p].Types; pkg != nil {
			s.loaded = append(s.loaded, pkg)
		}
	}

	marked, err := fixture.Read(root)
	check(t, err)
	for _, pkg := range marked {
		s.wants = append(s.wants, pkg.Wants...)
	}
	if len(s.wants) == 0 {
		t.Fatalf("no want comments under %s", root)
	}
	return s
}

func readSources(t *testing.T, p *load.Package) []load.Source {
	t.Helper()
	var sources []load.Source
	for _, name := range p.Files {
		content, err := os.ReadFile(name)
		check(t, err)
		sources = append(sources, load.Source{Name: name, Content: content})
	}
	return sources
}

func isRewritten(importPath string) bool {
	rest, inModule := strings.CutPrefix(importPath, modulePath+"/")
	folder, _, _ := strings.Cut(rest, "/")
	return inModule && folder != apiFolder
}

func (s *fixtures) add(checked *load.Checked) {
	pkg := &fixturePackage{Checked: checked}
	for i, syntax := range checked.Syntax {
		f := &file{pkg: pkg, syntax: syntax, lines: s.fset.File(syntax.FileStart), content: checked.Sources[i].Content}
		f.split()
		for _, d := range f.declarations {
			if fn := d.function(); fn != nil {
				s.functions[s.fset.Position(fn.Name.Pos())] = d
			}
		}
		pkg.files = append(pkg.files, f)
	}
	s.packages = append(s.packages, pkg)
	s.files = append(s.files, pkg.files...)
}

// declarations lists those of all files.
func (s *fixtures) declarations() []*declaration {
	var all []*declaration
	for _, f := range s.files {
		all = append(all, f.declarations...)
	}
	return all
}

func (s *fixtures) relativeName(f *file) string {
	return strings.TrimPrefix(f.lines.Name(), s.root+string(filepath.Separator))
}

func (s *fixtures) wantsIn(f *file) []fixture.Mark {
	return slices.DeleteFunc(slices.Clone(s.wants), func(want fixture.Mark) bool { return want.File != f.lines.Name() })
}

// A reference is an identifier that names a fixture function.
type reference struct {
	name   *ast.Ident
	target *declaration
}

// references leaves out the name that d itself declares.
func (s *fixtures) references(d *declaration) []reference {
	var references []reference
	for node := range ast.Preorder(d.node) {
		name, _ := node.(*ast.Ident)
		if fn, ok := d.info().Uses[name].(*types.Func); ok {
			if target := s.functions[s.fset.Position(fn.Pos())]; target != nil {
				references = append(references, reference{name, target})
			}
		}
	}
	return references
}

// mainFile is where additions go that all of the package must see.
func (p *fixturePackage) mainFile() *file {
	return p.files[max(0, slices.IndexFunc(p.files, func(f *file) bool { return !f.isTest() }))]
}

func (f *file) split() {
	f.headerEnd = f.endOfLine(f.syntax.Name.End())
	start := f.headerEnd
	for _, node := range f.syntax.Decls {
		end := f.endOfLine(node.End())
		if group, ok := node.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			f.headerEnd = end
		} else {
			f.declarations = append(f.declarations, &declaration{f, node, start, end})
		}
		start = end
	}
}

func (f *file) endOfLine(pos token.Pos) token.Pos {
	if line := f.lines.Line(pos); line < f.lines.LineCount() {
		return f.lines.LineStart(line + 1)
	}
	return f.syntax.FileEnd
}

func (f *file) isTest() bool { return strings.HasSuffix(f.lines.Name(), "_test.go") }

func (d *declaration) info() *types.Info { return d.file.pkg.Info }

// function is nil for other declarations.
func (d *declaration) function() *ast.FuncDecl {
	fn, _ := d.node.(*ast.FuncDecl)
	return fn
}

func (d *declaration) object() *types.Func { return d.info().Defs[d.function().Name].(*types.Func) }
