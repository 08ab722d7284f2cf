package load

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
)

// A Source is the content of a file.
type Source struct {
	Name    string // as Package.NameOf gives it
	Content []byte
}

// Declarations are what importers see of a package.
type Declarations struct {
	Types *types.Package // nil if the package is missing

	// Damaged is set if an error, here or in a dependency, may have left some
	// of the types invalid. An error within a function body does not.
	Damaged bool
}

// A Checked package is fit for go/ssa even if it has errors: the functions and
// initialisers that are not well typed have been taken out of its syntax.
type Checked struct {
	Declarations
	Sources []Source
	Syntax  []*ast.File
	Info    *types.Info
	Err     error // the first reason why some of the package is left out
}

// A Checker type-checks packages, concurrently if need be.
type Checker struct {
	Toolchain Toolchain
	Fset      *token.FileSet
	Imported  func(*Package) Declarations
}

// Declare type-checks the declarations of p and skips its function bodies. Of a
// third party's it skips those too that an importer cannot meet.
func (c Checker) Declare(ctx context.Context, p *Package, sources []Source) Declarations {
	job := checkJob{Checker: c, pkg: p}
	for _, source := range sources {
		job.parse(Source{source.Name, outline(source.Content)}, parser.SkipObjectResolution)
	}
	// The standard library keeps C types out of its API, so cgo need not run.
	if p.listing.usesCgo() && !p.listing.Standard {
		job.resolveCgo(ctx)
	}
	if !p.IsLocal() {
		keepExported(job.syntax)
	}
	return job.typeCheck(nil)
}

// Check type-checks all of p.
func (c Checker) Check(ctx context.Context, p *Package, sources []Source) *Checked {
	job := checkJob{Checker: c, pkg: p}
	for _, source := range sources {
		job.parse(source, parser.SkipObjectResolution|parser.ParseComments)
	}
	if p.listing.usesCgo() {
		job.resolveCgo(ctx)
	}
	info := &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	declarations := job.typeCheck(info)
	if declarations.Damaged || len(job.errorPositions) > 0 {
		removed := removeIllTyped(job.syntax, info, job.errorPositions)
		if len(removed) > 0 {
			job.note(fmt.Errorf("%s: %s is skipped: it uses a declaration that does not type-check in its own package",
				c.Fset.Position(removed[0].Pos()), removed[0].Name))
		}
	}
	return &Checked{Declarations: declarations, Sources: job.sources, Syntax: job.syntax, Info: info, Err: job.firstErr}
}

// A checkJob is the state of one package on its way through a Checker.
type checkJob struct {
	Checker
	pkg            *Package
	sources        []Source
	syntax         []*ast.File
	firstErr       error
	errorPositions []token.Pos
	damaged        bool
}

func (j *checkJob) note(err error) {
	if j.firstErr == nil {
		j.firstErr = err
	}
}

func (j *checkJob) parse(source Source, mode parser.Mode) *ast.File {
	file, err := parser.ParseFile(j.Fset, source.Name, source.Content, mode)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		j.note(fmt.Errorf("%s: syntax error: %s", list[0].Pos, list[0].Msg))
		// The parser's guess at the bodies is not worth analysing, and the
		// outline recovers the declarations that follow a broken one.
		file, err = parser.ParseFile(j.Fset, source.Name, outline(source.Content), parser.SkipObjectResolution)
		j.damaged = j.damaged || err != nil
		for _, node := range topLevel(file) {
			j.errorPositions = append(j.errorPositions, node.Pos())
		}
	}
	if file.Package.IsValid() {
		j.sources = append(j.sources, source)
		j.syntax = append(j.syntax, file)
	}
	return file
}

// typeCheck skips function bodies if there is no info to fill.
func (j *checkJob) typeCheck(info *types.Info) Declarations {
	if j.pkg.Problem != "" {
		j.note(errors.New(j.pkg.Problem))
	}
	if j.pkg.Path == "unsafe" {
		j.syntax = nil // the file is only documentation
		return Declarations{Types: types.Unsafe}
	}
	if len(j.pkg.Files) == 0 {
		return Declarations{}
	}
	config := types.Config{
		IgnoreFuncBodies: info == nil,
		FakeImportC:      true,
		Importer:         j,
		Sizes:            j.Toolchain.Sizes(),
		Error:            j.noteTypeError,
	}
	if goVersion := j.pkg.Module.GoVersion; goVersion != "" {
		config.GoVersion = "go" + goVersion
	}
	pkg := types.NewPackage(j.pkg.Path, j.pkg.listing.Name)
	_ = types.NewChecker(&config, j.Fset, pkg, info).Files(j.syntax) // config.Error sees every error
	// Each package gets a stand-in of its own for "C", which export data cannot tell apart.
	pkg.SetImports(slices.DeleteFunc(pkg.Imports(), func(imported *types.Package) bool { return imported.Path() == "C" }))
	return Declarations{Types: pkg, Damaged: j.damaged}
}

func (j *checkJob) noteTypeError(err error) {
	typeErr, _ := errors.AsType[types.Error](err)
	j.note(fmt.Errorf("%s: %s", j.Fset.Position(typeErr.Pos), oneLine(typeErr.Msg)))
	if typeErr.Soft { // such as an unused variable, which leaves all types valid
		return
	}
	j.errorPositions = append(j.errorPositions, typeErr.Pos)
	j.damaged = j.damaged || !inFunctionBody(j.syntax, typeErr.Pos)
}

// Import implements [types.Importer].
func (j *checkJob) Import(spelling string) (*types.Package, error) {
	i := slices.IndexFunc(j.pkg.Imports, func(imp Import) bool { return imp.Spelling == spelling })
	if i < 0 {
		return nil, errors.New("it is part of an import cycle, or the go command could not read the import")
	}
	imported := j.pkg.Imports[i].Package
	declarations := j.Imported(imported)
	j.damaged = j.damaged || declarations.Damaged
	switch {
	case declarations.Types != nil:
		return declarations.Types, nil
	case imported.Problem != "":
		return nil, errors.New(imported.Problem)
	default:
		return nil, errors.New("it could not be loaded")
	}
}
