package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/run/gocommand"
)

// toyModule is what every script starts with.
var toyModule = map[string]string{
	"go.mod": "module toy\n\ngo 1.26\n",
	"toy.go": `package toy

func fine(...int) int { return 0 }
func fixable(...int)  {}
func hopeless()       {}
func shared()         {}
func declares()       {}
func crash()          {}
func nested() int     { return 0 }
func risky(...int)    {}
`,
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"aliaslint": func() { os.Exit(Main(toyRules())) },
		"real":      func() { os.Exit(Main(analyzers.Rules())) },
	})
}

func TestScripts(t *testing.T) {
	buildCache, err := gocommand.Env(t.Context(), ".", "GOCACHE")
	if err != nil {
		t.Fatal(err)
	}
	program, err := exec.LookPath("aliaslint")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ALIASLINT", program)
			env.Setenv("GOCACHE", buildCache)
			env.Setenv("GOPATH", env.WorkDir+"/.gopath")
			env.Setenv("GOPROXY", "off")
			env.Setenv("ALIASLINT_CACHE", "off")
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
			}
			return writeFiles(env.WorkDir, toyModule)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": expectStatus, "too-large": writeTooLarge, "edit": editFile, "publish": publish, "entries": listEntries,
		},
	})
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		if err := os.WriteFile(dir+"/"+name, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// expectStatus is the script command "status N program args...".
func expectStatus(script *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		script.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// editFile is the script command "edit FILE OLD NEW". It replaces all of OLD, and reads \n as a line end.
func editFile(script *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace
	content, old := script.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(content, old) {
		script.Fatalf("%s does not hold %q", args[0], old)
	}
	script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(strings.ReplaceAll(content, old, unescape(args[2]))), 0o644))
}

// writeTooLarge is the script command "too-large FILE [COMMENT]", which writes a function past the engine's limits.
func writeTooLarge(script *testscript.TestScript, _ bool, args []string) {
	source := "package harbor\n\nfunc Large() {\n" + strings.Repeat("cached().Name = \"\"\n", 1000) + "}\n"
	if len(args) > 1 {
		source = strings.Replace(source, "func Large", args[1]+"\nfunc Large", 1)
	}
	script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(source), 0o644))
}

// publish is the script command "publish DIR MODULE VERSION". It points GOPROXY at a folder that serves the module.
func publish(script *testscript.TestScript, _ bool, args []string) {
	var archive bytes.Buffer
	script.Check(zip.CreateFromDir(&archive, module.Version{Path: args[1], Version: args[2]}, script.MkAbs(args[0])))
	proxy := script.MkAbs(".proxy")
	versions := filepath.Join(proxy, args[1], "@v")
	script.Check(os.MkdirAll(versions, 0o755))
	script.Check(writeFiles(versions, map[string]string{
		args[2] + ".zip":  archive.String(),
		args[2] + ".mod":  script.ReadFile(args[0] + "/go.mod"),
		args[2] + ".info": fmt.Sprintf(`{"Version": %q}`, args[2]),
	}))
	script.Setenv("GOPROXY", "file:///"+strings.TrimPrefix(filepath.ToSlash(proxy), "/"))
}

// listEntries is the script command "entries", which prints the files in the cache.
func listEntries(script *testscript.TestScript, _ bool, _ []string) {
	entries, err := filepath.Glob(filepath.Join(script.Getenv("ALIASLINT_CACHE"), "*", "*"))
	script.Check(err)
	fmt.Fprintln(script.Stdout(), strings.Join(entries, "\n"))
}
