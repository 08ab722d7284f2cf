//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/aliaslint/aliaslint/internal/run/load"
)

// A module is a copy of the user's, which the benchmark is free to edit.
type module struct {
	dir        string
	editedFile string // relative to dir
	edits      int
}

func copyModule(ctx context.Context, opts options, to string) (*module, error) {
	within, err := relative(opts.root, opts.module)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(opts.module, "go.mod")); err != nil {
		return nil, fmt.Errorf("%s is not a module's directory: %w", opts.module, err)
	}
	if err := os.CopyFS(to, os.DirFS(opts.root)); err != nil {
		return nil, err
	}
	m := &module{dir: filepath.Join(to, within), editedFile: opts.edit}
	// Listing downloads the dependencies, which no tool should be charged for.
	graph, err := load.List(ctx, load.Query{Dir: m.dir, Patterns: []string{"./..."}, Tests: true})
	if err != nil {
		return nil, err
	}
	path := filepath.Join(m.dir, opts.edit)
	if opts.edit == "" {
		if path, err = chooseController(graph); err != nil {
			return nil, err
		}
	}
	if m.editedFile, err = relative(m.dir, path); err != nil {
		return nil, err
	}
	_, err = os.Stat(path)
	return m, err
}

// relative returns the way from dir to a path inside it.
func relative(dir, path string) (string, error) {
	dir, dirErr := filepath.Abs(dir)
	path, pathErr := filepath.Abs(path)
	within, relErr := filepath.Rel(dir, path)
	if dirErr != nil || pathErr != nil || relErr != nil || !filepath.IsLocal(within) {
		return "", fmt.Errorf("%s is not inside %s", path, dir)
	}
	return within, nil
}

var (
	reconcileMethod = regexp.MustCompile(`(?m)^func \(.*\) ([Rr]econcile|sync)\w*\(`)
	generatedMark   = regexp.MustCompile(`(?m)^// Code generated .* DO NOT EDIT\.`)
)

// chooseController returns the largest hand-written file with a reconcile
// method, or failing that the largest of all.
func chooseController(graph *load.Graph) (string, error) {
	type candidate struct {
		path string
		size int
	}
	var controller, other candidate
	for _, p := range graph.Packages {
		if !p.Named {
			continue
		}
		for _, path := range p.Files {
			content, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			best := &other
			if reconcileMethod.Match(content) {
				best = &controller
			}
			if len(content) > best.size && !strings.HasSuffix(path, "_test.go") && !generatedMark.Match(content) {
				*best = candidate{path, len(content)}
			}
		}
	}
	if path := cmp.Or(controller.path, other.path); path != "" {
		return path, nil
	}
	return "", errors.New("the module has only tests and generated files: name one with -edit")
}

// edit adds a function that no cache has seen.
func (m *module) edit() error {
	path := filepath.Join(m.dir, m.editedFile)
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	m.edits++
	return os.WriteFile(path, fmt.Appendf(content, "\nfunc aliasbenchEdit%d() {}\n", m.edits), 0o666)
}
