package driver_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/run/driver"
)

func TestRepeatDoesNoWork(t *testing.T) {
	p := newProject(t, withTests)
	first := p.run()
	p.config.Progress = func(int, int) { t.Error("a package was loaded again") }
	if second := p.run(); !reflect.DeepEqual(second, first) {
		t.Errorf("second run:\n%v\nfirst:\n%v", second, first)
	}
}

func TestMovedCheckoutDoesNoWork(t *testing.T) {
	p := newProject(t, vendored+"-- bad/bad.go --\npackage bad\n\nfunc F() { missing() }\n")
	const failure = "FAIL example.com/app/bad: bad/bad.go:3:12: undefined: missing"
	p.expect(vendoredFinding, failure)

	moved := filepath.Join(t.TempDir(), "elsewhere")
	p.must(os.Rename(p.root, moved))
	p.root, p.config.Dir = moved, moved
	loaded := 0
	p.config.Progress = func(int, int) { loaded++ }
	result := p.expect(vendoredFinding, failure)
	if _, ok := result.Digests[p.path("app.go")]; loaded != 0 || !ok {
		t.Errorf("loaded %d packages again, and has the digests %x", loaded, result.Digests)
	}
}

func TestEditRedoesThePackageAndItsImporters(t *testing.T) {
	p := newProject(t, basic+"-- other/other.go --\npackage other\n")
	p.expect(basicFinding)

	p.write("-- more.go --\npackage app\n")
	p.expect(basicFinding)
	p.expectSummarised("example.com/app")

	p.write("-- lib/lib.go --\npackage lib\n\nfunc Boom() { print(0) }\n")
	p.expect()
	p.expectSummarised("example.com/app", "example.com/app/lib")
}

func TestEditTakesThirdPartyTypesAndFactsFromTheCache(t *testing.T) {
	p := newProject(t, vendored)
	p.expect(vendoredFinding)
	p.write("-- more.go --\npackage app\n")
	loaded := 0
	p.config.Progress = func(int, int) { loaded++ }
	p.expect(vendoredFinding)
	if loaded != 1 {
		t.Errorf("loaded %d packages from source, want only the edited one", loaded)
	}

	p.write("-- more.go --\npackage app\n\nimport \"cmp\"\n\nvar _ = cmp.Less(1, 2)\n")
	p.expect(vendoredFinding)
	p.expectSummarised("example.com/app")
}

func TestChangeToThirdPartyCodeIsSeen(t *testing.T) {
	p := newProject(t, vendored)
	p.expect(vendoredFinding)
	p.write("-- vendor/example.com/acme/sdk/sdk.go --\npackage sdk\n")
	p.expect("FAIL example.com/app: app.go:11:6: undefined: sdk.Boom")
}

func TestKeyCoversSettings(t *testing.T) {
	for name, change := range map[string]func(*project){
		"tags":       func(p *project) { p.config.Tags = "extra" },
		"rules":      func(p *project) { p.rule.Name = "another" },
		"flags":      func(p *project) { p.rule.Flags.Bool("strict", true, "") },
		"platform":   func(p *project) { p.Setenv("GOOS", "plan9"); p.Setenv("GOARCH", "386") },
		"go version": func(p *project) { p.write(strings.Replace(goMod, "1.26", "1.21", 1)) },
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, basic)
			p.expect(basicFinding)
			change(p)
			p.expect(basicFinding)
			p.expectSummarised("example.com/app", "example.com/app/lib")
		})
	}
}

func TestDependencyGetsItsFindingsOnceNamed(t *testing.T) {
	p := newProject(t, basic+"-- lib/more.go --\npackage lib\n\nfunc More() { Boom() }\n")
	p.config.Patterns = []string{"."}
	p.expect(basicFinding)
	p.config.Patterns = []string{"./..."}
	p.expect(basicFinding, "lib/more.go:3:15: Boom")
}

func TestFileChangedDuringARunIsNotCachedUnderItsOldKey(t *testing.T) {
	p := newProject(t, basic)
	p.onPass = func(*analysis.Pass) { p.write("-- app.go --\npackage app\n") }
	p.expect()
	p.onPass = func(*analysis.Pass) {}
	p.write(basic)
	p.expect(basicFinding)
}

func TestDamagedCacheChangesNoResult(t *testing.T) {
	flipLastByte := func(path string) error {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		content[len(content)-1] ^= 1
		return os.WriteFile(path, content, 0o666)
	}
	// Unlike a file mode, a folder in a file's place stops root from writing too.
	makeUnwritable := func(path string) error {
		if err := os.Remove(path); err != nil {
			return err
		}
		return os.Mkdir(path, 0o555)
	}
	for name, damage := range map[string]func(string) error{
		"corrupt":    flipLastByte,
		"truncated":  func(path string) error { return os.Truncate(path, 3) },
		"deleted":    os.Remove,
		"unwritable": makeUnwritable,
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, vendored)
			p.expect(vendoredFinding)
			values, _ := filepath.Glob(filepath.Join(p.cache, "*", "*-d"))
			if len(values) != 3 {
				t.Fatalf("the cache holds %q, want two outcomes and a bundle", values)
			}
			for _, path := range values {
				p.must(damage(path))
				p.expect(vendoredFinding)
				p.write("-- more.go --\npackage app // " + path)
				p.expect(vendoredFinding)
			}
		})
	}
}

func TestConcurrentRunsShareACache(t *testing.T) {
	p := newProject(t, vendored)
	results := make([]driver.Result, 4)
	errs := make([]error, len(results))
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i], errs[i] = driver.Run(t.Context(), p.config) })
	}
	group.Wait()
	want := p.expect(vendoredFinding)
	for i, got := range results {
		if errs[i] != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("run %d gave %v, %v; want %v", i, got, errs[i], want)
		}
	}
}
