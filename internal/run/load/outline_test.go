package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestOutline(t *testing.T) {
	for name, test := range map[string]struct{ src, want string }{
		"body":            {"\nfunc f() {\n\tg()\n}\n", "\nfunc f() {\n\n}\n"},
		"column":          {"\nfunc f() {\n\tg() }; var v int", "\nfunc f() {\n     }; var v int"},
		"CRLF":            {"\r\nfunc f() {\r\n\tg()\r\n}\r\n", "\r\nfunc f() {\n\n}\r\n"},
		"quoted braces":   {"\nfunc f() {\n\tg('}', '\\'', \"\\\"}\", `\n}`) // }\n\t/*/\n}*/\n}", "\nfunc f() {\n\n\n\n\n}"},
		"result type":     {"\nfunc f() struct {\n\ta int\n} {\n\tg()\n}", "\nfunc f() struct {\n\ta int\n} {\n\n}"},
		"type parameters": {"\nfunc f[T interface {\n\tm()\n}]() {\n\tg()\n}", "\nfunc f[T interface {\n\tm()\n}]() {\n\n}"},
		"unclosed":        {"\nfunc f() {\n\tg(\n}\nvar v int", "\nfunc f() {\n\n}\nvar v int"},
		"one line":        {"func f() { g() }", "func f() {     }"},
		"literal":         {"var v = f(&mystruct{a: 1}, []int{\n\t1,\n})", "var v = f(&mystruct{    }, []int{\n\n})"},
		"counted":         {"var v, w = [ ... ]struct{ a int }{{1}}, T{1}", "var v, w = [ ... ]struct{ a int }{{1}}, T{ }"},
		"variadic":        {"func f(a ...[]int) { g() }", "func f(a ...[]int) {     }"},
		"prose":           {"// T is {\ntype T struct {\n\ta int // }\n}", "\ntype T struct {\n\ta int \n}"},
		"directives":      {src: "//go:build go1.21\n\npackage p\n\n//line a.y:1\nvar v int"},
		"distant brace":   {src: "type T struct /* c */\n{\n\ta int\n}"},
		"no body":         {src: "\nfunc f()\nvar v = [...]int{\n\t1,\n}\n"},
		"in a string":     {src: "\nconst c = `\nfunc f() {\n\tg()\n}`\n"},
		"in a comment":    {src: "/*\nfunc f() {\n\tg()\n}*/\n"},
		"cut short":       {src: "\nfunc f() {\n\tg(\"\\"},
	} {
		want := test.want
		if want == "" {
			want = test.src
		}
		if got := string(outline([]byte(test.src))); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestOutlineKeepsEveryNameOfRealCodeInPlace(t *testing.T) {
	graph, err := List(t.Context(), Query{Patterns: []string{"go/types"}})
	if err != nil {
		t.Fatal(err)
	}
	before, after := 0, 0
	for _, p := range graph.Packages {
		for _, name := range p.Files {
			src, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			outlined := outline(src)
			before, after = before+len(src), after+len(outlined)
			if !slices.Equal(namesOutsideBodies(t, outlined), namesOutsideBodies(t, src)) {
				t.Errorf("the outline of %s in %s has other names or positions", filepath.Base(name), p.Path)
			}
		}
	}
	if after >= before {
		t.Errorf("the outlines take %d bytes of %d", after, before)
	}
}

type placedName struct {
	name         string
	line, column int
}

func namesOutsideBodies(t *testing.T, src []byte) []placedName {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	var names []placedName
	ast.Inspect(file, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			at := fset.PositionFor(name.Pos(), false)
			names = append(names, placedName{name.Name, at.Line, at.Column})
		}
		switch node.(type) {
		case *ast.BlockStmt, *ast.CompositeLit:
			return false
		}
		return true
	})
	return names
}
