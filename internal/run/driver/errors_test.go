package driver_test

import (
	"os"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/internal/run/driver"
)

func TestNothingToAnalyse(t *testing.T) {
	for name, test := range map[string]struct{ archive, pattern, want string }{
		"no module":      {"-- a.go --\npackage a\n", "./...", "is not in a Go module"},
		"empty module":   {goMod, "./...", "no packages match ./..."},
		"no such folder": {basic, "./absent", "no packages match ./absent"},
		"no such tree":   {basic, "./absent/...", "no packages match ./absent/..."},
		"no such path":   {basic, "example.com/other", "no packages match example.com/other"},
		"all excluded":   {goMod + "-- a.go --\n//go:build never\n\npackage a\n", ".", "build constraints exclude all Go files"},
		"broken go.mod":  {"-- go.mod --\nmodul a\n", "./...", "unknown directive: modul"},
		"newer Go":       {strings.Replace(basic, "1.26", "1.99", 1), "./...", "requires go >= 1.99"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, test.archive)
			p.config.Patterns = []string{test.pattern}
			_, err := driver.Run(t.Context(), p.config)
			if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "\n") {
				t.Errorf("error %q, want one line with %q", err, test.want)
			}
		})
	}
}

func TestBrokenPackageIsOneFailureAndTheOthersAreAnalysed(t *testing.T) {
	for name, test := range map[string]struct{ source, want string }{
		"type error":         {"func F() { var _ int = \"\"; nowhere() }", `bad/bad.go:2:24: cannot use ""`},
		"unused variable":    {"func F() { x := 1 }", "bad/bad.go:2:12: declared and not used: x"},
		"missing dependency": {`import "example.com/absent"; func F() { absent.G() }`, "bad/bad.go:2:8: could not import example.com/absent (no required module provides"},
		"syntax error":       {"func F() {\n\tif {\n\t}\n}", "bad/bad.go:3:5: syntax error: missing condition"},
		"unclosed brace":     {"func G() {\n\tif true {\n}\n\nfunc F() {}", "bad/bad.go:6:6: syntax error"},
		"broken declaration": {"func F() {}\ntype T struct { a b c }\nvar = 3", "bad/bad.go:3:21: syntax error"},
		"broken import":      {"import fmt\nfunc F() {}", "bad/bad.go:2:11: syntax error"},
		"redeclarations":     {"func F() {}\nfunc F() {}\ntype T int\ntype T int\nvar v, v = 1, 2\nconst c, c = 1, 2", "bad/bad.go:3:6: F redeclared"},
		"bad methods":        {"func F() {}\nfunc (U) M() {}\nfunc () N() {}\ntype T int\nfunc (T) O() {}\nfunc (T) O() {}", "bad/bad.go:"},
		"bad initialisers":   {"func F() {}\nvar a, b = nowhere()\nvar c = func() { nowhere() }\nconst d = e\nvar f = d", "bad/bad.go:3:12: undefined: nowhere"},
		"bad type":           {"func F() {}\ntype T struct{ t T }\nfunc G(t T) T { return t }", "bad/bad.go:3:6: invalid recursive type"},
		"own import":         {`import _ "example.com/app/bad"; func F() {}`, "import cycle not allowed"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, basic+`
-- user/user.go --
package user

import "example.com/app/bad"

func Use() { bad.F() }
-- bad/bad_test.go --
package bad
-- bad/bad.go --
package bad
`+test.source)
			p.expect(basicFinding, "FAIL example.com/app/bad: "+test.want)
		})
	}
}

func TestFileWithoutAPackageClause(t *testing.T) {
	p := newProject(t, basic+"-- bad/bad.go --\nfunc F() {}\n-- lib/empty.go --\n")
	p.expect(basicFinding, "FAIL example.com/app/bad: bad/bad.go:1:1: ", "FAIL example.com/app/lib: lib/empty.go:1:1: ")
}

func TestImportCycleThroughATest(t *testing.T) {
	p := newProject(t, basic+"-- lib/lib_test.go --\npackage lib\n\nimport _ \"example.com/app\"\n")
	p.expect(basicFinding, "FAIL example.com/app/lib: import cycle not allowed in test")
}

func TestWellTypedFunctionsOfABrokenPackageAreStillAnalysed(t *testing.T) {
	p := newProject(t, basic+`
-- app_test.go --
package app

import "example.com/app/lib"

func broken() { lib.Boom(); lib.UngeneratedMock() }
`)
	p.expect(basicFinding, "FAIL example.com/app: app_test.go:5:33: undefined: lib.UngeneratedMock")
}

func TestErrorsInADependencyDoNotConcernItsImporter(t *testing.T) {
	p := newProject(t, basic+`
-- lib/broken.go --
package lib

import "example.com/absent"

type Client struct {
	Name  string
	Cloud absent.Service
}

func Broken() { absent.Call(); panic(0) }
-- more.go --
package app

import "example.com/app/lib"

func Name(c *lib.Client) string { lib.Broken(); lib.Boom(); return c.Name }
`)
	p.config.Patterns = []string{"."}
	p.expect(basicFinding, "more.go:5:49: Boom")
}

func TestMissingVendoredPackageBeneathADependency(t *testing.T) {
	p := newProject(t, vendored+`
-- vendor/example.com/acme/sdk/cloud.go --
package sdk

import "example.com/acme/absent"

var Cloud absent.Service
`)
	p.expect(vendoredFinding)
	p.expect(vendoredFinding)
}

// The type checker reports no error for most of these, yet go/ssa cannot build them.
func TestUseOfAnInvalidDeclarationSkipsTheFunction(t *testing.T) {
	for _, statement := range []string{
		"print(c.Cloud)", "c.Cloud.Call()", "c.Cloud = 1", "lib.Take(1)", "for range lib.Give() {}",
		"print(lib.Size)", "var _ lib.Alias", "print(lib.Defined{})", "_ = lib.Client{Cloud: 1}", "print(c.Promoted)",
	} {
		t.Run(statement, func(t *testing.T) {
			p := newProject(t, basic+`
-- lib/broken.go --
package lib

import "example.com/absent"

type (
	Client struct {
		Cloud absent.Service
		absent.Embedded
	}
	Alias   = absent.Service
	Defined absent.Service
)

const Size = absent.Size

func Take(absent.Service)    {}
func Give() []absent.Service { return nil }
-- more.go --
package app

import "example.com/app/lib"

func Use(c *lib.Client) { lib.Boom(); `+statement+" }\n")
			p.config.Patterns = []string{"."}
			p.expect(basicFinding, "FAIL example.com/app: more.go:5:")
		})
	}
}

func TestFileThatVanishesDuringARun(t *testing.T) {
	p := newProject(t, basic)
	p.config.Progress = func(int, int) { _ = os.Remove(p.path("app.go")) }
	p.expect("FAIL example.com/app: open app.go: ")
}
