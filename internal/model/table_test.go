package model

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// otherVersions are the entries for older releases of the libraries. In the
// ones that testdata/go.mod requires, they are aliases or gone.
var otherVersions = slices.Concat(
	qualified(clientPkg, "IndexerFunc StatusWriter.Patch StatusWriter.Update"),
	qualified(runtimeRoot+"/pkg/event", "CreateEvent DeleteEvent UpdateEvent"),
	qualified(runtimeRoot+"/pkg/handler", "MapFunc MapObject"),
	qualified(workqueue, "Interface.Add Interface.Get Type.Add Type.Get DelayingInterface.AddAfter RateLimitingInterface.AddRateLimited"),
	qualified(cachePkg, "FIFO.AddIfNotPresent"),
)

// TestEntriesResolve looks up each entry for the Kubernetes libraries and the
// standard library in the real package.
func TestEntriesResolve(t *testing.T) {
	entries := slices.Concat(slices.Collect(maps.Keys(table.funcs)), table.handlers, table.events)
	entries = slices.DeleteFunc(entries, func(entry string) bool {
		path, _ := split(entry)
		return !IsStandard(path) && !isKubernetes(path)
	})
	slices.Sort(entries)
	scopes := loadScopes(t, entries)
	for _, entry := range entries {
		path, names := split(entry)
		switch found, expected := resolves(scopes[path], entry, names), !slices.Contains(otherVersions, entry); {
		case expected && !found:
			t.Errorf("%s is not declared under that name", entry)
		case found && !expected:
			t.Errorf("%s is declared, so it does not belong in otherVersions", entry)
		}
	}
}

func split(entry string) (path string, names []string) {
	base := strings.LastIndex(entry, "/") + 1
	parts := strings.Split(entry[base:], ".")
	return entry[:base] + parts[0], parts[1:]
}

// resolves also fails for an alias and for a promoted method, which the engine
// meets under another name.
func resolves(pkg *types.Package, entry string, names []string) bool {
	if pkg == nil {
		return false
	}
	object := pkg.Scope().Lookup(names[0])
	if object != nil && len(names) > 1 {
		owner := object.Type()
		object, _, _ = types.LookupFieldOrMethod(owner, true, pkg, names[1])
		if field, ok := object.(*types.Var); ok {
			return typeName(owner)+"."+field.Name() == entry
		}
	}
	if declared, ok := object.(*types.TypeName); ok {
		return typeName(declared.Type()) == entry
	}
	return object != nil && nameOf(object) == entry
}

func loadScopes(t *testing.T, entries []string) map[string]*types.Package {
	t.Helper()
	var paths []string
	for _, entry := range entries {
		path, _ := split(entry)
		paths = append(paths, path)
	}
	loaded, err := packages.Load(&packages.Config{
		Context: t.Context(),
		Dir:     "../../testdata",
		Mode:    packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedSyntax | packages.NeedTypes,
		ParseFile: func(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
			file, err := parser.ParseFile(fset, name, src, parser.SkipObjectResolution)
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); ok {
					fn.Body = nil
				}
			}
			return file, err
		},
	}, slices.Compact(paths)...)
	if err != nil {
		t.Fatal(err)
	}
	scopes := map[string]*types.Package{}
	for _, pkg := range loaded {
		scopes[pkg.PkgPath] = pkg.Types
	}
	return scopes
}
