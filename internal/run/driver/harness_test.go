package driver_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"
	"golang.org/x/tools/txtar"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

// panicking is the fact of a toy rule, which reports the calls of functions
// that call panic. Like the real rules, it needs bodies, SSA and facts.
type panicking struct{ Functions []string }

func (*panicking) AFact() {}

// A project is a temporary tree of Go code, with a cache and the toy rule.
type project struct {
	*testing.T
	root, cache string
	config      driver.Config
	rule        *analysis.Analyzer
	onPass      func(*analysis.Pass) // called as the rule starts on a package

	mu         sync.Mutex
	summarised []string // package paths, in the latest run
}

const goMod = "-- go.mod --\nmodule example.com/app\n\ngo 1.26\n"

func newProject(t *testing.T, archive string) *project {
	t.Helper()
	p := &project{T: t, root: t.TempDir(), cache: t.TempDir(), onPass: func(*analysis.Pass) {}}
	t.Setenv("ALIASLINT_CACHE", p.cache)
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "")
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOTOOLCHAIN", "local")
	summaries := &analysis.Analyzer{
		Name: "summaries", Doc: "find the functions that panic",
		FactTypes: []analysis.Fact{new(panicking)},
		Run:       p.summarise,
	}
	p.rule = &analysis.Analyzer{
		Name: "toy", Doc: "report calls of functions that panic",
		Requires:   []*analysis.Analyzer{summaries},
		ResultType: reflect.TypeFor[[]finding.Finding](),
		Run:        p.report,
	}
	p.config = driver.Config{Dir: p.root, Patterns: []string{"./..."}, Tests: true, Analyzers: []*analysis.Analyzer{p.rule}}
	p.write(archive)
	return p
}

func (p *project) summarise(pass *analysis.Pass) (any, error) {
	p.mu.Lock()
	p.summarised = append(p.summarised, pass.Pkg.Path())
	p.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			p.Errorf("go/ssa cannot build %s: %v", pass.Pkg.Path(), cause)
		}
	}()
	program := ssa.NewProgram(pass.Fset, 0)
	for _, imported := range pass.Pkg.Imports() {
		program.CreatePackage(imported, nil, nil, true)
	}
	program.CreatePackage(pass.Pkg, pass.Files, pass.TypesInfo, false).Build()

	fact := new(panicking)
	eachCall(pass, func(caller *ast.FuncDecl, _ *ast.CallExpr, callee types.Object) {
		if callee == types.Universe.Lookup("panic") {
			fact.Functions = append(fact.Functions, caller.Name.Name)
		}
	})
	pass.ExportPackageFact(fact)
	return nil, nil
}

func (p *project) report(pass *analysis.Pass) (any, error) {
	p.onPass(pass)
	var findings []finding.Finding
	eachCall(pass, func(_ *ast.FuncDecl, call *ast.CallExpr, callee types.Object) {
		var fact panicking
		if pass.ImportPackageFact(callee.Pkg(), &fact) && slices.Contains(fact.Functions, callee.Name()) {
			check := "call"
			if callee.Name() == "TooBig" {
				check = finding.Incomplete
			}
			findings = append(findings, finding.Finding{
				Rule: "toy", Check: check, Message: callee.Name(),
				Position: trace.PositionOf(pass.Fset, call.Pos()),
				Fix:      finding.Fix{Edits: []finding.Edit{}, UnsafeEdits: []finding.Edit{}},
			})
		}
	})
	return findings, nil
}

func eachCall(pass *analysis.Pass, visit func(caller *ast.FuncDecl, call *ast.CallExpr, callee types.Object)) {
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			caller, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			for node := range ast.Preorder(caller) {
				if call, ok := node.(*ast.CallExpr); ok {
					if callee := typeutil.Callee(pass.TypesInfo, call); callee != nil {
						visit(caller, call, callee)
					}
				}
			}
		}
	}
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.root, name) }

// write adds or replaces the files of a txtar archive.
func (p *project) write(archive string) {
	p.Helper()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		p.must(os.MkdirAll(filepath.Dir(p.path(file.Name)), 0o777))
		p.must(os.WriteFile(p.path(file.Name), file.Data, 0o666))
	}
}

func (p *project) run() driver.Result {
	p.Helper()
	p.summarised = nil
	result, err := driver.Run(p.Context(), p.config)
	p.must(err)
	return result
}

// expect runs the driver and compares its findings, and then the beginnings of its failures.
func (p *project) expect(want ...string) driver.Result {
	p.Helper()
	result := p.run()
	var got []string
	for _, f := range result.Findings {
		got = append(got, fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message))
	}
	for _, f := range result.Failures {
		got = append(got, fmt.Sprintf("FAIL %s: %s", f.Package, f.Message))
	}
	for i, line := range got {
		got[i] = filepath.ToSlash(strings.ReplaceAll(line, p.root+string(filepath.Separator), ""))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		p.Errorf("got:\n\t%s\nwant:\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
	return result
}

// expectSummarised checks which packages the latest run analysed, and how often.
func (p *project) expectSummarised(want ...string) {
	p.Helper()
	if got := slices.Sorted(slices.Values(p.summarised)); !slices.Equal(got, want) {
		p.Errorf("analysed %q, want %q", got, want)
	}
}

// basic has a finding that needs a fact from another package.
const basic = goMod + `
-- lib/lib.go --
package lib

func Boom() { panic(0) }
-- app.go --
package app

import "example.com/app/lib"

func Run() { lib.Boom() }
`

const basicFinding = "app.go:5:14: Boom"

// vendored has third-party code of each kind: a library, a package that uses
// the library and so gets summaries, and one that has nothing to do with either.
const vendored = `
-- go.mod --
module example.com/app

go 1.26

require (
	example.com/acme v1.0.0
	k8s.io/api v0.1.0
)
-- vendor/modules.txt --
# example.com/acme v1.0.0
## explicit; go 1.26
example.com/acme/operator
example.com/acme/sdk
# k8s.io/api v0.1.0
## explicit; go 1.26
k8s.io/api/core
-- vendor/k8s.io/api/core/core.go --
package core

type Pod struct{ Labels map[string]string }

type List[T any] struct{ Items []T }

func Boom() { panic(0) }
-- vendor/example.com/acme/operator/operator.go --
package operator

import "k8s.io/api/core"

type Pods = core.List[core.Pod]

func Boom(Pods) { panic(0) }
-- vendor/example.com/acme/sdk/sdk.go --
package sdk

func Boom() {
	panic(this body is never parsed)
}
-- app.go --
package app

import (
	"example.com/acme/operator"
	"example.com/acme/sdk"
	"k8s.io/api/core"
)

func Run() {
	operator.Boom(core.List[core.Pod]{})
	sdk.Boom()
	core.Boom()
}
`

const vendoredFinding = "app.go:10:2: Boom"
