// Package gopls builds a gopls with the rules inside, since the stock one
// cannot load an analyzer.
package gopls

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"text/template"

	"golang.org/x/mod/modfile"

	"github.com/aliaslint/aliaslint/internal/run/gocommand"
)

const aliaslintModule = "github.com/aliaslint/aliaslint"

//go:embed wrapper
var wrapperFiles embed.FS

// A Request says what to build. Every field may be empty, but for one of
// Source and Release.
type Request struct {
	Source  string // a checkout of aliaslint
	Release string // the version of aliaslint to download if there is no Source
	Version string // of gopls
	Output  string
}

// A Build is a request that has been checked and completed.
type Build struct {
	wrapper wrapper
	output  string
}

// wrapper is what the templates of the generated module are filled from.
type wrapper struct {
	Gopls           release
	Source, Release string
}

// Plan checks the request before minutes are spent on it.
func Plan(ctx context.Context, request Request) (Build, error) {
	// Outside any module, as the build will be, no go.mod selects another toolchain.
	goVersion, err := gocommand.Env(ctx, os.TempDir(), "GOVERSION")
	if err != nil {
		return Build{}, err
	}
	b := Build{wrapper: wrapper{Release: request.Release}}
	if b.wrapper.Gopls, err = chooseRelease(request.Version, goVersion); err != nil {
		return Build{}, err
	}
	switch {
	case request.Source != "":
		if b.wrapper.Source, err = checkout(request.Source); err != nil {
			return Build{}, err
		}
	case request.Release == "":
		return Build{}, errors.New("this aliaslint was built from a checkout; name it with -source DIR")
	}
	b.output, err = outputPath(ctx, request.Output)
	return b, err
}

func checkout(dir string) (string, error) {
	goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return "", fmt.Errorf("%s is not a checkout of aliaslint: %w", dir, err)
	}
	if module := modfile.ModulePath(goMod); module != aliaslintModule {
		return "", fmt.Errorf("%s is not a checkout of aliaslint: its module is %s", dir, module)
	}
	return filepath.Abs(dir)
}

// outputPath is the requested file, or aliasgopls in the requested folder or
// where go install puts programs.
func outputPath(ctx context.Context, requested string) (string, error) {
	name := "aliasgopls"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if requested == "" {
		dir, err := installDir(ctx)
		return filepath.Join(dir, name), err
	}
	if info, err := os.Stat(requested); err == nil && info.IsDir() {
		requested = filepath.Join(requested, name)
	}
	return filepath.Abs(requested)
}

func installDir(ctx context.Context) (string, error) {
	if bin, err := gocommand.Env(ctx, os.TempDir(), "GOBIN"); err != nil || bin != "" {
		return bin, err
	}
	gopath, err := gocommand.Env(ctx, os.TempDir(), "GOPATH")
	if err != nil {
		return "", err
	}
	if gopath == "" {
		return "", errors.New("neither GOBIN nor GOPATH is set; name the binary with -o FILE")
	}
	return filepath.Join(filepath.SplitList(gopath)[0], "bin"), nil
}

// Version is the version of gopls.
func (b Build) Version() string { return b.wrapper.Gopls.Version }

// Run writes the wrapper module to a temporary folder and compiles it.
func (b Build) Run(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "aliasgopls")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := b.wrapper.write(dir); err != nil {
		return err
	}
	// -mod=mod fetches what the build needs; go mod tidy would add gopls's tests' needs.
	_, err = gocommand.Run(ctx, dir, []string{"GOWORK=off"}, "build", "-mod=mod", "-buildvcs=false", "-o", b.output, ".")
	return err
}

func (w wrapper) write(dir string) error {
	templates, err := template.ParseFS(wrapperFiles, "wrapper/*.tmpl")
	if err != nil {
		return err
	}
	for _, t := range templates.Templates() {
		var content bytes.Buffer
		if err := t.Execute(&content, w); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, strings.TrimSuffix(t.Name(), ".tmpl")), content.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}
