package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/model"
)

// Type spells t for code at node, and imports what that needs.
func (f *Draft) Type(t types.Type, at ast.Node) string {
	base := t
	if pointer, ok := t.(*types.Pointer); ok {
		base = pointer.Elem()
	}
	if named, ok := base.(interface{ Obj() *types.TypeName }); ok {
		name := named.Obj()
		isForeign := name.Pkg() != nil && name.Pkg() != f.pass.Pkg
		if isForeign && !name.Exported() || !isForeign && f.lookup(name.Name(), at.Pos()) != name {
			f.void = true
		}
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == f.pass.Pkg {
			return ""
		}
		return f.Import(pkg.Path(), model.ImportName(pkg), at)
	})
}

// Import returns what code at node calls the package, and imports it if need be.
func (f *Draft) Import(path, name string, at ast.Node) string {
	for _, spec := range f.file.Imports {
		if imported := f.PkgNameOf(spec); imported != nil && imported.Imported().Path() == path {
			f.void = f.void || f.lookup(imported.Name(), at.Pos()) != imported
			return imported.Name()
		}
	}
	spec, local := strconv.Quote(path), f.Name(name, 0)
	if !strings.HasSuffix("/"+path, "/"+local) {
		spec = local + " " + spec
	}
	if slices.ContainsFunc(strings.Split(path, "/"), func(dir string) bool { return dir == "internal" || dir == "vendor" }) {
		f.void = true
	}
	edit := f.importEdit(path, spec)
	if !slices.ContainsFunc(f.imports, func(other analysis.TextEdit) bool { return string(other.NewText) == string(edit.NewText) }) {
		f.imports = append(f.imports, edit)
	}
	return local
}

// importEdit adds the import where gofmt wants it, in the group of the path that is most like it.
func (f *Draft) importEdit(path, spec string) analysis.TextEdit {
	insert := func(at token.Pos, text string) analysis.TextEdit {
		return analysis.TextEdit{Pos: at, End: at, NewText: []byte(text)}
	}
	group := f.closestGroup(path)
	if len(group) == 0 {
		return insert(f.trailer(f.file.Name), "\n\nimport "+spec)
	}
	if i := slices.IndexFunc(group, func(other *ast.ImportSpec) bool { return pathOf(other) > path }); i >= 0 {
		return insert(f.introduction(group[i]), spec+"\n\t")
	}
	return insert(f.trailer(group[len(group)-1]), "\n\t"+spec)
}

func (d *Decl) closestGroup(path string) []*ast.ImportSpec {
	var closest []*ast.ImportSpec
	best := -1
	for _, group := range d.importGroups() {
		for _, spec := range group {
			if score := likeness(pathOf(spec), path); score > best {
				closest, best = group, score
			}
		}
	}
	return closest
}

// importGroups returns the runs of parenthesised imports that gofmt sorts.
func (d *Decl) importGroups() [][]*ast.ImportSpec {
	var groups [][]*ast.ImportSpec
	for _, decl := range d.file.Decls {
		imports, ok := decl.(*ast.GenDecl)
		if !ok || imports.Tok != token.IMPORT || !imports.Lparen.IsValid() {
			continue
		}
		for i, spec := range imports.Specs {
			if i == 0 || d.Line(spec) > d.Line(imports.Specs[i-1])+1 {
				groups = append(groups, nil)
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], spec.(*ast.ImportSpec))
		}
	}
	return groups
}

func likeness(a, b string) int {
	isStandard := func(path string) bool { return !strings.Contains(strings.Split(path, "/")[0], ".") }
	if isStandard(a) != isStandard(b) {
		return 0
	}
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return 1 + n
}

func pathOf(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// StaysImported reports whether the file needs the package of a qualified name
// for something other than that name.
func (d *Decl) StaysImported(qualified *ast.SelectorExpr) bool {
	pkg, _ := qualified.X.(*ast.Ident)
	for node := range ast.Preorder(d.file) {
		if other, ok := node.(*ast.SelectorExpr); ok && other.Sel.Name != qualified.Sel.Name {
			if name, ok := other.X.(*ast.Ident); ok && d.ObjectOf(name) == d.ObjectOf(pkg) {
				return true
			}
		}
	}
	return false
}
