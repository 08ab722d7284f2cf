package differential

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

var (
	programCount = flag.Uint64("programs", 200, "how many programs to generate")
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first program; the others count up from it")
)

// A place is FILE:LINE.
type place string

func TestFindingsAreTheWritesThatChangeTheCache(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", "off")
	var programs []*program
	for i := range *programCount {
		programs = append(programs, generate(*firstSeed+i))
	}
	root := writeModule(t, programs)
	changed, reported := run(t, root), analyse(t, root)

	statements := 0
	for _, p := range programs {
		statements += strings.Count(p.function, "world.Begin()")
		file, source := p.source(root)
		listing, agree := "", true
		for i, line := range strings.Split(source, "\n") {
			at, mark := place(fmt.Sprint(file, ":", i+1)), ""
			if changed[at] != reported[at] {
				mark, agree = map[bool]string{true: "MISSED", false: "FALSE ALARM"}[changed[at]], false
			}
			delete(reported, at)
			listing += fmt.Sprintf("%-12s%s\n", mark, strings.NewReplacer("world.Begin(); ", "", "; world.End()", "").Replace(line))
		}
		if !agree {
			t.Errorf("program %s:\n%s%s", p.name, listing, p.helpers[otherPackage])
		}
	}
	for at := range reported {
		t.Errorf("%s is reported, outside any program", at)
	}
	t.Logf("%d programs, %d statements, of which %d change the cache", len(programs), statements, len(changed))
	if len(changed) == 0 {
		t.Error("no program changes the cache")
	}
}

const imports = `import ("maps"; "slices"; "example.com/generated/world"%s)
var _, _, _ = maps.Clone[map[int]int], slices.Clone[[]int], world.New
`

func (p *program) source(root string) (file, content string) {
	usesOther := ""
	if p.helpers[otherPackage] != "" {
		usesOther = `; "example.com/generated/other"`
	}
	return filepath.Join(root, p.name+".go"), "package main\n" + fmt.Sprintf(imports, usesOther) + p.function + p.helpers[ownPackage]
}

func writeModule(t *testing.T, programs []*program) (root string) {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.CopyFS(filepath.Join(root, "world"), os.DirFS("world"))
	}
	if err == nil {
		err = os.Mkdir(filepath.Join(root, "other"), 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
	write := func(file, content string) {
		if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var calls strings.Builder
	for _, p := range programs {
		write(p.source(root))
		write(filepath.Join(root, "other", p.name+".go"), "package other\n"+fmt.Sprintf(imports, "")+p.helpers[otherPackage])
		fmt.Fprintf(&calls, "world.Reset(); %s()\n", p.name)
	}
	write(filepath.Join(root, "main.go"), "package main\n"+fmt.Sprintf(imports, "")+"func main() {\n"+calls.String()+"}\n")
	write(filepath.Join(root, "go.mod"), "module example.com/generated\n\ngo 1.26\n")
	return root
}

// run returns the statements during which the cache changed.
func run(t *testing.T, root string) map[place]bool {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", "run", "-gcflags=-N -l", ".")
	command.Dir, command.Stderr = root, t.Output()
	command.Env = append(command.Environ(), "GOFLAGS=", "GOWORK=off")
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	changed := map[place]bool{}
	for line := range strings.Lines(string(output)) {
		changed[place(filepath.FromSlash(strings.TrimSpace(line)))] = true
	}
	return changed
}

func analyse(t *testing.T, root string) map[place]bool {
	t.Helper()
	result, err := driver.Run(t.Context(), driver.Config{Dir: root, Patterns: []string{"./..."}, Analyzers: analyzers.All()})
	if err != nil || len(result.Failures) > 0 {
		t.Fatal(err, result.Failures)
	}
	reported := map[place]bool{}
	for _, f := range result.Findings {
		reported[place(fmt.Sprint(f.File, ":", f.Line))] = true
	}
	return reported
}
