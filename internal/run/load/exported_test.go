package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestKeepExported(t *testing.T) {
	const src = `package p

import "io"

type (
	Open      struct{ field inner[int]; unused io.Reader }
	inner[T any] [size]T
	unused    struct{}
	result    struct{}
)

const first, size = 1, 2
const lonely = 3

var Made, _ = newResult()
var _ = unused{}

func newResult() (result, error)
func (*inner[T]) method() later
func (unused) Method()
func init()

type later int

type hidden = Open

func (hidden) Deprecated()
`
	file, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	keepExported([]*ast.File{file})
	var got []string
	for _, decl := range file.Decls {
		got = append(got, strings.Join(namesLeadingTo(decl), ","))
	}
	if want := []string{"", "Open", "inner", "result", "first,size", "Made,_", "newResult", "inner", "later", "hidden", "hidden"}; !slices.Equal(got, want) {
		t.Errorf("kept %q, want %q", got, want)
	}
}

func TestDeclareGivesRealCodeTheAPIOfAFullCheck(t *testing.T) {
	graph, err := List(t.Context(), Query{Patterns: []string{"go/types", "encoding/json"}})
	if err != nil {
		t.Fatal(err)
	}
	declared := map[*Package]Declarations{}
	checker := Checker{Toolchain: graph.Toolchain, Fset: token.NewFileSet(), Imported: func(p *Package) Declarations { return declared[p] }}
	for _, p := range graph.Packages {
		var sources []Source
		whole := checkJob{Checker: checker, pkg: p}
		for _, name := range p.Files {
			content, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			sources = append(sources, Source{name, content})
			whole.parse(Source{name, content}, parser.SkipObjectResolution)
		}
		declared[p] = checker.Declare(t.Context(), p, sources)
		if declared[p].Damaged || !slices.Equal(apiOf(declared[p].Types), apiOf(whole.typeCheck(nil).Types)) {
			t.Errorf("%s is damaged (%t), or has another API", p.Path, declared[p].Damaged)
		}
	}
}

// apiOf spells each exported name with its type, and the methods of that.
func apiOf(pkg *types.Package) (api []string) {
	for _, name := range slices.DeleteFunc(slices.Clone(pkg.Scope().Names()), func(name string) bool { return !token.IsExported(name) }) {
		object := pkg.Scope().Lookup(name)
		api = append(api, object.String(), types.NewMethodSet(types.NewPointer(object.Type())).String())
	}
	return api
}
