// Package declared looks up the entries of the library model in the real packages. It serves tests only.
package declared

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/aliaslint/aliaslint/internal/model"
)

// Check fails unless each entry is declared by what the patterns name or import in the module
// at dir, and none of those that are for other versions is. It compiles nothing.
func Check(t *testing.T, dir string, patterns, entries, otherVersions []string) {
	t.Helper()
	scopes := load(t, dir, patterns)
	for _, entry := range entries {
		path, names := Split(entry)
		switch found, expected := resolves(scopes[path], entry, names), !slices.Contains(otherVersions, entry); {
		case expected && !found:
			t.Errorf("%s is not declared under that name", entry)
		case found && !expected:
			t.Errorf("%s is declared, so it is not for other versions", entry)
		}
	}
}

// Split returns the import path of an entry, and its one or two names.
func Split(entry string) (path string, names []string) {
	base := strings.LastIndex(entry, "/") + 1
	parts := strings.Split(entry[base:], ".")
	first := 1
	if strings.HasPrefix(entry, "gopkg.in/") {
		first++ // its last element ends in a version
	}
	return entry[:base] + strings.Join(parts[:first], "."), parts[first:]
}

// resolves also fails for an alias and for a promoted method, which the engine meets under another name.
func resolves(pkg *types.Package, entry string, names []string) bool {
	if pkg == nil {
		return false
	}
	object := pkg.Scope().Lookup(names[0])
	if object == nil || len(names) == 1 {
		return object != nil && model.EntryFor(object) == entry
	}
	member, _, _ := types.LookupFieldOrMethod(object.Type(), true, pkg, names[1])
	if field, ok := member.(*types.Var); ok {
		return model.EntryFor(object)+"."+field.Name() == entry
	}
	return member != nil && model.EntryFor(member) == entry
}

func load(t *testing.T, dir string, patterns []string) map[string]*types.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{
		Context:   t.Context(),
		Dir:       dir,
		Mode:      packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedSyntax | packages.NeedTypes,
		ParseFile: parseDeclarations,
	}, patterns...)
	if err != nil {
		t.Fatal(err)
	}
	scopes := map[string]*types.Package{}
	for pkg := range packages.Postorder(loaded) {
		if pkg.Types != nil && !strings.HasPrefix(pkg.PkgPath, "vendor/") {
			scopes[model.PathOf(pkg.Types)] = pkg.Types
		}
	}
	return scopes
}

func parseDeclarations(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
	file, err := parser.ParseFile(fset, name, src, parser.SkipObjectResolution)
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			fn.Body = nil
		}
	}
	return file, err
}
