package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
)

// A Toolchain holds the settings of the go command that decide what source
// code means. The fields are named as in "go env".
type Toolchain struct {
	GOVERSION   string
	GOOS        string
	GOARCH      string
	CgoCPPFlags string `json:"CGO_CPPFLAGS"`
	CgoCFlags   string `json:"CGO_CFLAGS"`
	PkgConfig   string `json:"PKG_CONFIG"`
}

// Sizes gives the sizes of types on the target architecture.
func (t Toolchain) Sizes() types.Sizes { return types.SizesFor("gc", t.GOARCH) }

var overlayFlag = regexp.MustCompile(`(^|\s)["']?--?overlay=[^\s"']`)

// findToolchain also makes sure that the query's folder is a place where packages can be loaded.
func findToolchain(ctx context.Context, q Query) (Toolchain, error) {
	dir, err := filepath.Abs(q.Dir)
	if err != nil {
		return Toolchain{}, err
	}
	out, err := q.goCommand(ctx, "env", "-json",
		"GOVERSION", "GOOS", "GOARCH", "CGO_CPPFLAGS", "CGO_CFLAGS", "PKG_CONFIG", "GOMOD", "GOWORK", "GOFLAGS")
	if err != nil {
		return Toolchain{}, err
	}
	var env struct {
		Toolchain
		GOMOD, GOWORK, GOFLAGS string
	}
	if err := json.Unmarshal(out, &env); err != nil {
		return Toolchain{}, fmt.Errorf("reading the output of go env: %w", err)
	}
	if env.GOMOD == os.DevNull && (env.GOWORK == "" || env.GOWORK == "off") {
		return Toolchain{}, fmt.Errorf("%s is not in a Go module: there is no go.mod in it or above it", dir)
	}
	if overlayFlag.MatchString(env.GOFLAGS) {
		return Toolchain{}, errors.New("GOFLAGS has -overlay, and aliaslint would analyse the files on disk instead: take the flag out for this command")
	}
	return env.Toolchain, checkVersion(env.GOVERSION, runtime.Version())
}

// checkVersion refuses a standard library that may use language features
// unknown to the type checker in this binary. The go command itself refuses a
// module that is newer than it is.
func checkVersion(toolchain, builtWith string) error {
	if known := version.Lang(builtWith); known != "" && version.Compare(version.Lang(toolchain), known) > 0 {
		return fmt.Errorf("this code builds with %s, but aliaslint knows Go only up to %s: install aliaslint again with the newer Go", toolchain, known)
	}
	return nil
}
