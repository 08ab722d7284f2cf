package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/aliaslint/aliaslint/internal/report/baseline"
	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

// baselineFile names files from the baseline's own module if it is in the
// repository, so that it reads the same from every folder.
func (c *checker) baselineFile(path string) baseline.File {
	file := baseline.File{Path: path, Root: moduleRoot(c.dir), VersionOneRoot: moduleRoot(c.dir)}
	if folder := filepath.Dir(source.Absolute(c.dir, path)); source.Within(c.repositoryRoot(), folder) {
		file.Root = moduleRoot(folder)
	}
	return file
}

// scope holds what the run looked at, and the files that are gone.
func (c *checker) scope(result driver.Result) baseline.Scope {
	return func(file, rule, check string) bool {
		return !exists(file) || c.link && result.Coverage.Has(file) && c.wants(file) && c.selection.Includes(rule, check)
	}
}

func (c *checker) recordBaseline(ctx context.Context) (status, error) {
	file := c.baselineFile(c.writeBaseline)
	before, err := file.ReadToReplace()
	if err != nil {
		return incomplete, err
	}
	result, err := c.findAll(ctx)
	if err != nil {
		return incomplete, err
	}
	after := before.Rewrite(result.Findings, c.scope(result))
	if err := file.Write(after); err != nil {
		return incomplete, err
	}
	kept := ""
	if n := after.Len() - len(result.Findings); n > 0 {
		kept = fmt.Sprintf(", and kept %d that this run did not look for", n)
	}
	notef("wrote %s to %s%s", count(len(result.Findings), "finding"), file.Path, kept)
	return clean, nil
}

func (c *checker) pruneStale(ctx context.Context) (status, error) {
	file := c.baselineFile(c.pruneBaseline)
	before, err := file.Read()
	if err != nil {
		return incomplete, err
	}
	result, err := c.findAll(ctx)
	if err != nil {
		return incomplete, err
	}
	after := before.Prune(result.Findings, c.scope(result))
	if err := file.Write(after); err != nil {
		return incomplete, err
	}
	notef("dropped %s from %s, and kept %d", count(before.Len()-after.Len(), "stale finding"), file.Path, after.Len())
	return clean, nil
}

// findAll is find for a job that must not go by part of the findings.
func (c *checker) findAll(ctx context.Context) (driver.Result, error) {
	result, held, err := c.find(ctx)
	if err == nil && c.verbose {
		c.printCounts(result, held)
	}
	if err == nil && conclude(result) == incomplete {
		err = errors.New("the baseline was not written, as it would lack the findings of what could not be analysed")
	}
	return result, err
}

// countStale is silent after a failure, which may be why an entry matches nothing.
func (c *checker) countStale(result driver.Result) {
	if stale := c.accepted.Len() - c.accepted.Prune(result.Findings, c.scope(result)).Len(); stale > 0 && len(result.Failures) == 0 {
		c.warnf("the baseline has %s, no longer in the code; -prune-baseline %s drops what is stale", count(stale, "stale finding"), c.baseline)
	}
}
