package load

import (
	"context"
	"fmt"
	"go/parser"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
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
	generated := j.parse(Source{j.pkg.NameOf(cgoTypesFile), content}, parser.SkipObjectResolution|parser.ParseComments)
	declared := declaredNames(generated)
	for _, file := range files {
		declared.rewrite(file)
	}
}

// runCgo returns cgoTypesFile. cgo asks the C compiler about types, but the package is not built.
func runCgo(ctx context.Context, toolchain Toolchain, l *listing) ([]byte, error) {
	libraryFlags, err := pkgConfigFlags(ctx, toolchain, l)
	if err != nil {
		return nil, err
	}
	objdir, err := os.MkdirTemp("", "aliaslint-cgo-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(objdir)
	imports := cgoImports(l.path())
	args := slices.Concat(
		[]string{
			// Without the separator, cgo leaves object files beside the folder.
			"tool", "cgo", "-objdir", objdir + string(filepath.Separator), "-importpath", l.path(),
			"-import_runtime_cgo=" + strconv.FormatBool(slices.Contains(imports, "runtime/cgo")),
			"-import_syscall=" + strconv.FormatBool(slices.Contains(imports, "syscall")),
			"--", "-I", objdir,
		},
		strings.Fields(toolchain.CgoCPPFlags),
		strings.Fields(toolchain.CgoCFlags),
		headerFlags(slices.Concat(l.CgoCPPFLAGS, libraryFlags, l.CgoCFLAGS)),
		inDir(l.Dir, l.CgoFiles),
	)
	if _, err := output(ctx, l.Dir, "go", args...); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(objdir, cgoTypesFile))
}

func pkgConfigFlags(ctx context.Context, toolchain Toolchain, l *listing) ([]string, error) {
	libraries := slices.DeleteFunc(slices.Clone(l.CgoPkgConfig), isOption)
	if len(libraries) == 0 {
		return nil, nil
	}
	out, err := output(ctx, l.Dir, toolchain.PkgConfig, append([]string{"--cflags", "--"}, libraries...)...)
	return strings.Fields(string(out)), err
}

var (
	headerFlag          = regexp.MustCompile(`^(-[DUIF][^@-].*|-std=[\w+]+|-m(no-)?(sse|avx|arch=)[\w.+-]*|-pthread)$`)
	headerFlagWithValue = regexp.MustCompile(`^-([DUIFx]|include|isystem|iquote|idirafter|isysroot)$`)
)

// headerFlags keeps the compiler flags that decide what C headers declare. The
// flags come from the code under analysis, and others, such as -fplugin, would
// let it run programs.
func headerFlags(flags []string) []string {
	var kept []string
	for i, flag := range flags {
		switch {
		case headerFlag.MatchString(flag):
			kept = append(kept, flag)
		case headerFlagWithValue.MatchString(flag) && i+1 < len(flags) && !isOption(flags[i+1]):
			kept = append(kept, flag, flags[i+1])
		}
	}
	return kept
}

// isOption counts "@file" too, which stands for the options in a file.
func isOption(arg string) bool { return strings.HasPrefix(arg, "-") || strings.HasPrefix(arg, "@") }
