package driver_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

func TestFactsComeFromPackagesThatNoPatternNames(t *testing.T) {
	p := newProject(t, basic+"-- lib/more.go --\npackage lib\n\nfunc More() { Boom() }\n")
	p.config.Patterns = []string{"."}
	result := p.expect(basicFinding)
	p.expectSummarised("example.com/app", "example.com/app/lib")

	content, err := os.ReadFile(p.path("app.go"))
	p.must(err)
	if want := map[string][32]byte{p.path("app.go"): sha256.Sum256(content)}; !reflect.DeepEqual(result.Digests, want) {
		t.Errorf("digests = %x, want %x", result.Digests, want)
	}
	if result.Packages != 1 {
		t.Errorf("counted %d packages, want 1", result.Packages)
	}
}

func TestOnlyDependenciesThatHandleAPIObjectsAreRead(t *testing.T) {
	p := newProject(t, vendored)
	p.expect(vendoredFinding)
	p.expectSummarised("example.com/acme/operator", "example.com/app")
}

func TestPassIsComplete(t *testing.T) {
	const source = "package app\n\n// A comment.\nvar V int\n"
	p := newProject(t, goMod+"-- app.go --\n"+source)
	var got string
	p.onPass = func(pass *analysis.Pass) {
		p.write("-- app.go --\npackage changed\n")
		content, _ := pass.ReadFile(pass.Fset.File(pass.Files[0].FileStart).Name())
		_, err := pass.ReadFile(p.path("go.mod"))
		file := pass.Files[0]
		got = fmt.Sprintf("%s@%s %s %q %t %t %t", pass.Module.Path, pass.Module.Version, pass.TypesInfo.FileVersions[file],
			file.Comments[0].Text(), string(content) == source, err != nil, pass.TypesSizes != nil)
	}
	p.expect()
	if want := `example.com/app@ go1.26 "A comment.\n" true true true`; got != want {
		t.Errorf("the pass had %s, want %s", got, want)
	}
}

const withTests = goMod + `
-- lib/lib.go --
package lib

type T struct{}

func Boom() { panic(0) }
func Use()  { Boom() }
-- lib/lib_test.go --
package lib

func ForTests(T) { panic(0) }
func inside()    { Boom() }
-- lib/outside_test.go --
package lib_test

import (
	"example.com/app/helper"
	"example.com/app/lib"
)

func outside() { lib.ForTests(helper.Make()) }
-- helper/helper.go --
package helper

import "example.com/app/lib"

func Make() lib.T { panic(0) }
-- leaf/leaf.go --
package leaf
-- leaf/leaf_test.go --
package leaf
-- onlytests/only_test.go --
package onlytests_test
`

func TestTestVariantsAreReportedOnce(t *testing.T) {
	p := newProject(t, withTests)
	result := p.expect(
		"lib/lib.go:6:15: Boom", "lib/lib_test.go:4:20: Boom",
		"lib/outside_test.go:8:18: ForTests", "lib/outside_test.go:8:31: Make")
	// Only lib is needed both with and without its tests. The copy of helper
	// that imports the former borrows the facts of the original.
	p.expectSummarised("example.com/app/helper", "example.com/app/leaf",
		"example.com/app/lib", "example.com/app/lib", "example.com/app/lib_test", "example.com/app/onlytests_test")
	if result.Packages != 4 {
		t.Errorf("counted %d packages, want 4", result.Packages)
	}
}

func TestCopyForTestsIsSummarisedIfThereIsNoOriginal(t *testing.T) {
	p := newProject(t, withTests)
	p.config.Patterns = []string{"./lib"}
	p.expect("lib/lib.go:6:15", "lib/lib_test.go:4:20", "lib/outside_test.go:8:18", "lib/outside_test.go:8:31: Make")
}

func TestTestsCanBeLeftOut(t *testing.T) {
	p := newProject(t, withTests)
	p.config.Tests = false
	p.expect("lib/lib.go:6:15: Boom")
}

func TestIncompleteFindingIsAFailure(t *testing.T) {
	p := newProject(t, basic+"-- big.go --\npackage app\n\nfunc TooBig() { TooBig(); panic(0) }\n")
	p.expect(basicFinding, "FAIL example.com/app: big.go:3:17: TooBig")
}

func TestAnalyzerPanicFailsOnlyItsPackage(t *testing.T) {
	p := newProject(t, basic)
	p.onPass = func(pass *analysis.Pass) {
		if pass.Pkg.Name() == "lib" {
			panic("oops")
		}
	}
	p.expect(basicFinding, "FAIL example.com/app/lib: internal error in toy: oops")
}

func TestLostSummariesOfADependencyAreNotSilent(t *testing.T) {
	p := newProject(t, basic)
	p.config.Patterns = []string{"."}
	p.rule.Requires[0].Run = func(pass *analysis.Pass) (any, error) {
		if pass.Pkg.Name() == "lib" {
			return nil, errors.New("oops")
		}
		return p.summarise(pass)
	}
	p.expect("FAIL example.com/app: example.com/app/lib has no summaries: summaries: oops")
}

func TestAllFactsAreThoseOfThePackageAndItsImports(t *testing.T) {
	p := newProject(t, basic)
	p.config.Patterns = []string{"."}
	p.rule.FactTypes, p.rule.Requires[0].FactTypes = p.rule.Requires[0].FactTypes, nil
	var got string
	p.onPass = func(pass *analysis.Pass) {
		got = ""
		for _, fact := range pass.AllPackageFacts() {
			got += fmt.Sprint(fact.Package.Name(), fact.Fact)
		}
	}
	p.run()
	if want := "app&{[]}lib&{[Boom]}"; got != want {
		t.Errorf("facts = %s, want %s", got, want)
	}
}

func TestEngineCountersCoverEachNamedFileOnce(t *testing.T) {
	p := newProject(t, withTests)
	p.config.Patterns = []string{"./lib"}
	original := engine.Analyzer
	t.Cleanup(func() { engine.Analyzer = original })
	engine.Analyzer = &analysis.Analyzer{
		Name: "counter", Doc: "count files and packages",
		ResultType: original.ResultType,
		Run: func(pass *analysis.Pass) (any, error) {
			return &engine.Package{CacheReads: len(pass.Files), ClientCalls: 1}, nil
		},
	}
	p.rule.Requires = append(p.rule.Requires, engine.Analyzer)
	for range 2 {
		if result := p.run(); result.CacheReads != 3 || result.ClientCalls != 2 {
			t.Errorf("counted %d files in %d packages, want 3 in 2", result.CacheReads, result.ClientCalls)
		}
	}
}

func TestProgressCountsUpToTheTotal(t *testing.T) {
	p := newProject(t, vendored)
	var got [][2]int
	p.config.Progress = func(done, total int) { got = append(got, [2]int{done, total}) }
	p.run()
	if want := [][2]int{{1, 4}, {2, 4}, {3, 4}, {4, 4}}; !reflect.DeepEqual(got, want) {
		t.Errorf("progress = %v, want %v", got, want)
	}
}

func TestCancellationStopsTheRunAndLeavesTheCacheSound(t *testing.T) {
	p := newProject(t, basic)
	ctx, cancel := context.WithCancel(t.Context())
	p.onPass = func(*analysis.Pass) { cancel() }
	for _, when := range []string{"during", "before"} {
		if _, err := driver.Run(ctx, p.config); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled %s the run: error %v", when, err)
		}
	}
	p.expectSummarised("example.com/app/lib")
	p.expect(basicFinding)
}

func TestResultDoesNotDependOnCoresOrCache(t *testing.T) {
	p := newProject(t, withTests)
	for i := range 20 {
		p.write(fmt.Sprintf(`
-- p%d/p.go --
package p

import "example.com/app/lib"

func F() { lib.Boom() }
func G() { broken(%[1]d) }
`, i))
	}
	want := p.run()
	if len(want.Findings) != 24 || len(want.Failures) != 20 {
		t.Fatalf("%d findings and %d failures, want 24 and 20", len(want.Findings), len(want.Failures))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		for _, cache := range []string{"off", p.cache} {
			t.Setenv("ALIASLINT_CACHE", cache)
			if got := p.run(); !reflect.DeepEqual(got, want) {
				t.Errorf("%d cores, cache %s:\n%v\nwant:\n%v", cores, cache, got, want)
			}
		}
	}
}
