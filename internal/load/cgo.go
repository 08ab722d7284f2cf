package load

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
)

// cgoTypesFile is where cgo declares a Go counterpart for each C name in use.
const cgoTypesFile = "_cgo_gotypes.go"

// cgoImports lists what cgoTypesFile imports. The packages beneath those have to do without.
func cgoImports(path string) []string {
	switch path {
	case "runtime/cgo":
		return []string{"unsafe"}
	case "runtime/race", "runtime/msan", "runtime/asan":
		return []string{"unsafe", "runtime/cgo"}
	default:
		return []string{"unsafe", "runtime/cgo", "syscall"}
	}
}

// resolveCgo adds cgo's declarations to the package and points each C.name at
// one of them. Unlike the files that cgo rewrites, the syntax keeps its
// positions, so findings and edits refer to what the user wrote.
func (j *checkJob) resolveCgo(ctx context.Context) {
	content, err := runCgo(ctx, j.Toolchain, j.pkg.listing)
	if err != nil {
		j.note(fmt.Errorf("cgo: %w", err))
		j.damaged = true
		return
	}
	files := j.syntax
	generated := j.parse(Source{filepath.Join(j.pkg.listing.Dir, cgoTypesFile), content}, parser.SkipObjectResolution|parser.ParseComments)
	declared := declaredNames(generated)
	for _, file := range files {
		declared.rewrite(file)
	}
}

// runCgo returns cgoTypesFile. cgo asks the C compiler about types, but builds nothing.
func runCgo(ctx context.Context, toolchain Toolchain, l *listing) ([]byte, error) {
	flags := slices.Concat(strings.Fields(toolchain.CgoCPPFlags), l.CgoCPPFLAGS, strings.Fields(toolchain.CgoCFlags), l.CgoCFLAGS)
	if len(l.CgoPkgConfig) > 0 {
		libraries := slices.DeleteFunc(slices.Clone(l.CgoPkgConfig), func(arg string) bool { return strings.HasPrefix(arg, "-") })
		out, err := output(ctx, l.Dir, toolchain.PkgConfig, append([]string{"--cflags", "--"}, libraries...)...)
		if err != nil {
			return nil, err
		}
		flags = append(flags, strings.Fields(string(out))...)
	}
	objdir, err := os.MkdirTemp("", "aliaslint-cgo-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(objdir)
	imports := cgoImports(l.path())
	args := []string{
		"tool", "cgo", "-objdir", objdir, "-importpath", l.path(),
		"-import_runtime_cgo=" + strconv.FormatBool(slices.Contains(imports, "runtime/cgo")),
		"-import_syscall=" + strconv.FormatBool(slices.Contains(imports, "syscall")),
		"--", "-I", objdir,
	}
	if _, err := output(ctx, l.Dir, "go", slices.Concat(args, flags, l.CgoFiles)...); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(objdir, cgoTypesFile))
}

// cgoNames is the set of names that cgoTypesFile declares.
type cgoNames map[string]bool

func declaredNames(file *ast.File) cgoNames {
	names := cgoNames{}
	for _, node := range topLevel(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			names[node.Name.Name] = true
		case *ast.TypeSpec:
			names[node.Name.Name] = true
		case *ast.ValueSpec:
			names[node.Names[0].Name] = true
		}
	}
	return names
}

func (names cgoNames) rewrite(file *ast.File) {
	if !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
		return
	}
	wantsErrno := map[ast.Node]bool{}
	noteCall := func(results int, values []ast.Expr) {
		if results == 2 && len(values) == 1 {
			if call, ok := values[0].(*ast.CallExpr); ok {
				wantsErrno[call.Fun] = true
			}
		}
	}
	astutil.Apply(file, func(c *astutil.Cursor) bool {
		switch node := c.Node().(type) {
		case *ast.AssignStmt:
			noteCall(len(node.Lhs), node.Rhs)
		case *ast.ValueSpec:
			noteCall(len(node.Names), node.Values)
		case *ast.SelectorExpr:
			if qualifier, ok := node.X.(*ast.Ident); ok && qualifier.Name == "C" {
				// The parentheses span the text of C.name exactly.
				counterpart := names.counterpart(node, c.Name() == "Fun", wantsErrno[node])
				c.Replace(&ast.ParenExpr{Lparen: node.Pos(), X: counterpart, Rparen: node.End() - 1})
				return false
			}
		}
		return true
	}, nil)
}

// counterpart returns the Go expression for C.name, or C.name itself if there is none.
func (names cgoNames) counterpart(selector *ast.SelectorExpr, called, wantsErrno bool) ast.Expr {
	name, pos := selector.Sel.Name, selector.Pos()
	if name == "malloc" {
		name = "_CMalloc"
	}
	ident := func(prefix string) *ast.Ident { return &ast.Ident{NamePos: pos, Name: prefix + name} }
	switch {
	case wantsErrno && names["_C2func_"+name]:
		return ident("_C2func_")
	case called && names["_Cfunc_"+name]:
		return ident("_Cfunc_")
	case names["_Cvar_"+name]:
		return &ast.StarExpr{Star: pos, X: ident("_Cvar_")}
	case names["_Cmacro_"+name]:
		return &ast.CallExpr{Fun: ident("_Cmacro_"), Lparen: pos, Rparen: pos}
	}
	for _, prefix := range []string{"_Ctype_", "_Ciconst_", "_Cfconst_", "_Csconst_", "_Cfpvar_fp_"} {
		if names[prefix+name] {
			return ident(prefix)
		}
	}
	return selector
}
