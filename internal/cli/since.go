package cli

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/report/baseline"
	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule"
	"github.com/aliaslint/aliaslint/internal/run/driver"
	"github.com/aliaslint/aliaslint/internal/run/modules"
	"github.com/aliaslint/aliaslint/internal/run/revision"
)

// judgeByRevision analyses the revision of -new-from-rev, and says which of
// today's findings it had.
func (c *checker) judgeByRevision(ctx context.Context, today driver.Result) ([]baseline.Verdict, error) {
	old, err := c.revision.Copy(ctx, today.Coverage.Files)
	if err != nil {
		return nil, fmt.Errorf("-new-from-rev: %w", err)
	}
	defer func() {
		if err := old.Remove(); err != nil {
			c.warnf("%v", err)
		}
	}()
	// With the same analyzers, what has not changed comes from the cache.
	earlier, err := c.runFolders(ctx, old.Dir(), earlierFolders(old, today), rule.Gaps)
	if err != nil {
		return nil, err
	}
	verdicts := baseline.Since(earlier.Findings, today.Findings, old)
	if slices.ContainsFunc(verdicts, func(v baseline.Verdict) bool { return !v.Accepted }) {
		for _, failure := range earlier.Failures[:min(len(earlier.Failures), maxNamed)] {
			c.warnf("at %s, %s could not be analysed in full, so its old findings may count as new: %s",
				c.newFromRev, failure.Package, strings.ReplaceAll(failure.Message, old.Dir()+string(filepath.Separator), ""))
		}
	}
	return verdicts, nil
}

// earlierFolders says where the analysed files were: for each module that matters,
// the one folder above them all. The user's patterns may name nothing at that revision.
func earlierFolders(old *revision.Copy, today driver.Result) []string {
	withFindings := map[string]bool{}
	for _, f := range today.Findings {
		withFindings[moduleRoot(filepath.Dir(f.File))] = true
	}
	byModule := map[string]string{}
	for _, file := range today.Coverage.Files {
		folder := filepath.Dir(old.Earlier(file))
		module, ok := modules.Root(folder)
		if !ok || !withFindings[moduleRoot(filepath.Dir(file))] {
			continue
		}
		for known := byModule[module]; !exists(folder) || known != "" && !source.Within(folder, known); {
			folder = filepath.Dir(folder)
		}
		byModule[module] = folder
	}
	return slices.Sorted(maps.Values(byModule))
}
