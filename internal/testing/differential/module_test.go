package differential

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

// modulePath is this package's own, so that the packages below it can be copied as they are.
const modulePath = "github.com/aliaslint/aliaslint/internal/testing/differential"

// A module is programs on disk. Running and analysing read only the files, so
// both can be repeated after an edit.
type module struct {
	root     string
	programs []*program
}

func writeModule(t *testing.T, f family, programs []*program) module {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for from, to := range map[string]string{"testdata/module": ".", "probe": "probe", "server": "server", "world": "world"} {
		if err := os.CopyFS(filepath.Join(root, to), os.DirFS(from)); err != nil {
			t.Fatal(err)
		}
	}
	m := module{root, programs}
	var calls strings.Builder
	for _, p := range m.programs {
		imports := fmt.Sprintf("import %q\n", modulePath+"/probe")
		if helpers := p.helpers[otherPackage]; helpers != "" {
			writeFile(t, m.file(p, otherPackage), "package other\n"+imports+f.header+endOfHeader+helpers)
			imports += fmt.Sprintf("import %q\n", modulePath+"/generated/other")
		}
		writeFile(t, m.file(p, ownPackage), "package own\n"+imports+f.header+endOfHeader+p.function+p.helpers[ownPackage])
		fmt.Fprintf(&calls, "%q: observer.%s(own.%[1]s),\n", p.name, cmp.Or(f.entry, "Observe"))
	}
	writeFile(t, filepath.Join(root, "main.go"), fmt.Sprintf(mainFile, modulePath, f.observer, &calls))
	return m
}

const endOfHeader = "var _ = probe.Choose\n"

const mainFile = `package main
import ("encoding/json"; "os"; "%[1]s/generated/own"; "%[1]s/probe"; observer "%[1]s/%[2]s")
func main() {
	if err := json.NewEncoder(os.Stdout).Encode(map[string]probe.Outcome{
%[3]s}); err != nil {
		panic(err)
	}
}
`

func writeFile(t *testing.T, file, content string) {
	t.Helper()
	err := os.MkdirAll(filepath.Dir(file), 0o755)
	if err == nil {
		err = os.WriteFile(file, []byte(content), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// file has forward slashes, as the runtime's file names do.
func (m module) file(p *program, in pkg) string {
	return filepath.ToSlash(filepath.Join(m.root, "generated", string(in), p.name+".go"))
}

// run returns the outcome of each program, by its name.
func (m module) run(t *testing.T) map[string]probe.Outcome {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", "run", "-gcflags=./generated/...=-N -l -dwarf=false", ".")
	command.Dir, command.Stderr = m.root, t.Output()
	command.Env = append(command.Environ(), "GOFLAGS=", "GOWORK=off")
	var outcomes map[string]probe.Outcome
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &outcomes)
	}
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

// analyse returns the findings in each program, by its name.
func (m module) analyse(t *testing.T) map[string][]finding.Finding {
	t.Helper()
	t.Setenv("ALIASLINT_CACHE", "off")
	// The rest is the harness, where filling in an object would pass for a change to it.
	patterns := []string{"./generated/...", "./world"}
	result, err := driver.Run(t.Context(), driver.Config{Dir: m.root, Patterns: patterns, Analyzers: analyzers.All()})
	if err != nil || len(result.Failures) > 0 {
		t.Fatal(err, result.Failures)
	}
	findings := map[string][]finding.Finding{}
	for _, f := range result.Findings {
		if !strings.HasPrefix(f.File, filepath.Join(m.root, "generated")) {
			t.Errorf("%s:%d is reported, outside any program: %s", f.File, f.Line, f.Message)
		}
		if f.Check == "value-copy" {
			continue // the programs write to copies at random, and no run observes that
		}
		name := strings.TrimSuffix(filepath.Base(f.File), ".go")
		findings[name] = append(findings[name], f)
	}
	return findings
}
