//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// A comparison is the cost of one case for aliaslint and for its rival.
type comparison struct{ ours, theirs cost }

type figures struct {
	editedFile         string
	cold, repeat, edit comparison
	peakMemory         int64
}

func benchmark(ctx context.Context, opts options, log io.Writer) (figures, error) {
	scratch, err := os.MkdirTemp("", "aliasbench-")
	if err != nil {
		return figures{}, err
	}
	defer os.RemoveAll(scratch)

	// aliaslint has a build cache of its own, so nothing is ever compiled for it.
	ours := []string{"GOCACHE=" + filepath.Join(scratch, "our-build"), "ALIASLINT_CACHE=" + filepath.Join(scratch, "aliaslint")}
	theirs := []string{"GOCACHE=" + filepath.Join(scratch, "their-build"), "STATICCHECK_CACHE=" + filepath.Join(scratch, "staticcheck")}
	aliaslint := &tool{program: opts.aliaslint, env: ours}
	staticcheck := &tool{program: opts.staticcheck, env: theirs}
	vet := &tool{program: "go", args: []string{"vet"}, env: theirs}
	for _, t := range []*tool{aliaslint, staticcheck, vet} {
		if err := t.locate(); err != nil {
			return figures{}, err
		}
	}
	module, err := copyModule(ctx, opts, filepath.Join(scratch, "source"))
	if err != nil {
		return figures{}, err
	}

	// compare runs both tools in turn, so that a busy spell of the machine hits both.
	compare := func(title string, rival *tool, runs int, prepare func() error) (comparison, error) {
		fmt.Fprintf(log, "%s: aliaslint and %s\n", title, rival)
		costs := map[*tool][]cost{}
		for range runs {
			if err := prepare(); err != nil {
				return comparison{}, err
			}
			for _, t := range []*tool{aliaslint, rival} {
				c, err := t.measure(ctx, module.dir)
				if err != nil {
					return comparison{}, err
				}
				costs[t] = append(costs[t], c)
			}
		}
		return comparison{median(costs[aliaslint]), median(costs[rival])}, nil
	}
	unchanged := func() error { return nil }

	f := figures{editedFile: module.editedFile}
	if f.cold, err = compare("empty caches", vet, 1, unchanged); err != nil {
		return figures{}, err
	}
	if _, err = compare("filling the caches", staticcheck, 1, unchanged); err != nil {
		return figures{}, err
	}
	if f.repeat, err = compare("nothing changed", staticcheck, opts.runs, unchanged); err != nil {
		return figures{}, err
	}
	if f.edit, err = compare("after an edit", staticcheck, opts.runs, module.edit); err != nil {
		return figures{}, err
	}
	f.peakMemory = aliaslint.peakMemory
	return f, nil
}
