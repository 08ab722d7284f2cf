package driver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWorkspace(t *testing.T) {
	p := newProject(t, `
-- go.work --
go 1.26

use (
	./app
	./lib
)
-- lib/go.mod --
module example.com/lib

go 1.26
-- lib/lib.go --
package lib

func Boom() { panic(0) }
-- app/go.mod --
module example.com/app

go 1.26
-- app/app.go --
package app

import "example.com/lib"

func Run() { lib.Boom() }
`)
	p.config.Patterns = []string{"./app/..."}
	p.expect("app/" + basicFinding)
	p.config.Dir, p.config.Patterns = p.path("app"), []string{"./..."}
	p.expect("app/" + basicFinding)
}

func TestBuildTags(t *testing.T) {
	p := newProject(t, basic+"-- extra.go --\n//go:build extra\n\npackage app\n\nfunc Extra() { Extra(); panic(0) }\n")
	p.expect(basicFinding)
	p.config.Tags = "other,extra"
	p.expect(basicFinding, "extra.go:5:16: Extra")
	p.config.Tags = ""
	t.Setenv("GOFLAGS", "-tags=extra")
	p.expect(basicFinding, "extra.go:5:16: Extra")
}

func TestFindingsKeepTheSymlinkInTheirPath(t *testing.T) {
	p := newProject(t, basic)
	link := filepath.Join(t.TempDir(), "link")
	p.must(os.Symlink(p.root, link))
	p.expect(basicFinding)
	p.root, p.config.Dir = link, link
	p.expect(basicFinding)
}

func TestSpacesAndLettersOutsideASCIIInPaths(t *testing.T) {
	p := newProject(t, strings.NewReplacer("-- app.go", "-- mein Büro [1]/größe 大.go", "-- ", "-- mein Büro [1]/").Replace(basic))
	p.config.Dir = p.path("mein Büro [1]")
	p.expect("mein Büro [1]/größe 大.go:5:14: Boom")
}

func TestByteOrderMarkAndCRLF(t *testing.T) {
	p := newProject(t, strings.ReplaceAll(vendored, "\npackage", "\n\uFEFFpackage"))
	for _, name := range []string{"app.go", "vendor/example.com/acme/sdk/sdk.go", "vendor/example.com/acme/operator/operator.go"} {
		content, err := os.ReadFile(p.path(name))
		p.must(err)
		p.must(os.WriteFile(p.path(name), []byte(strings.ReplaceAll(string(content), "\n", "\r\n")), 0o666))
	}
	p.expect(vendoredFinding)
}

func TestEmbeddedFilesNeedNotExist(t *testing.T) {
	p := newProject(t, basic+"-- ui.go --\npackage app\n\nimport _ \"embed\"\n\n//go:embed unbuilt.js\nvar ui string\n")
	p.expect(basicFinding)
}

const withCgo = goMod + `
-- native/include/shapes.h --
#include <errno.h>
#include <stdlib.h>
#define SIDES 4
#define SCALE 1.5
#define NAME "square"
#define ORIGIN ((point){0, 0})
typedef struct { int x, y; } point;
struct pair { long a, b; };
enum colour { RED, GREEN };
union either { int i; float f; };
int count;
static int area(point p) { return p.x * p.y * FACTOR; }
void fail(void) { errno = EINVAL; }
-- native/native.go --
package native

// #cgo CFLAGS: -I${SRCDIR}/include -D FACTOR=2
// #include "shapes.h"
import "C"

import "unsafe"

type Count C.int

const Sides = C.SIDES

func Boom() Count {
	C.count++
	name := (*C.char)(C.calloc(1, C.size_t(len(C.NAME))))
	defer C.free(unsafe.Pointer(name))
	C.free(C.malloc(C.sizeof_point))
	var colour C.enum_colour = C.GREEN
	var either C.union_either
	_, err := C.fail()
	print(colour, either[0], err, C.SCALE, C.struct_pair{a: 1}.a, C.fail, C.GoString(name), C.area(C.ORIGIN))
	panic(C.area(C.point{x: C.int(Boom())}))
}
-- app.go --
package app

import "example.com/app/native"

func Run() int { return int(native.Boom()) + native.Sides }
`

func TestCgo(t *testing.T) {
	p := newProject(t, withCgo)
	t.Setenv("CGO_ENABLED", "1")
	p.expect("app.go:5:29: Boom", "native/native.go:22:32: Boom")

	p.write("-- more.go --\npackage app\n") // native is now needed only for its declarations
	p.expect("app.go:5:29: Boom", "native/native.go:22:32: Boom")
}

func TestCgoLeavesNoTemporaryFiles(t *testing.T) {
	p, temporary := newProject(t, withCgo), t.TempDir()
	t.Setenv("CGO_ENABLED", "1")
	t.Setenv("TMPDIR", temporary)
	p.expect("app.go:5:29: Boom", "native/native.go:22:32: Boom")
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("left behind %v (error: %v)", left, err)
	}
}

func TestCgoFailureIsNotCached(t *testing.T) {
	p := newProject(t, withCgo)
	t.Setenv("CGO_ENABLED", "1")
	p.must(os.Rename(p.path("native/include"), p.path("native/elsewhere")))
	p.expect("FAIL example.com/app: app.go:5:", "FAIL example.com/app/native: cgo: ")
	p.must(os.Rename(p.path("native/elsewhere"), p.path("native/include")))
	p.expect("app.go:5:29: Boom", "native/native.go:22:32: Boom")
}

func TestStandardLibraryWithCgoIsCachedAsABundle(t *testing.T) {
	p := newProject(t, basic+"-- net.go --\npackage app\n\nimport (\n\t_ \"net\"\n\t_ \"os/user\"\n)\n")
	t.Setenv("CGO_ENABLED", "1")
	p.expect(basicFinding)
	p.write("-- more.go --\npackage app\n")
	loaded := 0
	p.config.Progress = func(int, int) { loaded++ }
	p.expect(basicFinding)
	if loaded != 2 {
		t.Errorf("loaded %d packages from source, want only the module's two", loaded)
	}
}
