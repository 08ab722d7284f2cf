package cli

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
	"github.com/aliaslint/aliaslint/internal/run/load"
	"github.com/aliaslint/aliaslint/internal/run/modules"
)

// maxNamed is how many of a kind a message names.
const maxNamed = 5

// warnOfMissing names the indirect dependencies without source. The packages above
// them still type-check, but their listers and clients may not be recognised.
func (c *checker) warnOfMissing(missing []load.Missing) {
	for _, m := range missing[:min(len(missing), maxNamed)] {
		c.warnf("warning: findings may be missed: %s, which %s imports, is missing: %s", m.Path, m.Importer, m.Problem)
	}
	if more := len(missing) - maxNamed; more > 0 {
		c.warnf("warning: %s missing too", count(more, "more package"))
	}
}

// printCounts is the answer to -v.
func (c *checker) printCounts(result driver.Result, held heldBack) {
	if c.config != "" {
		notef("settings from %s", source.Relative(c.dir, c.config))
	}
	notef("analysed %s, with %s and %s",
		count(result.Packages, "package"), count(result.CacheReads, "cache read"), count(result.ClientCalls, "client call"))
	if len(result.Failures) > 0 {
		notef("the counts are too low, because of %s", count(len(result.Failures), "failure"))
	}
	notef("%s", c.countPaths(c.leftOutByTags(result.Coverage), "file", "left out by build tags"))
	if others := c.modulesLeftOut(result.Coverage); len(others) > 0 {
		notef("%s", c.countPaths(others, "module", "left out without -all-modules"))
	}
	atRevision := ""
	if c.newFromRev != "" {
		atRevision = fmt.Sprintf(", %d already at %s", held.atRevision, c.newFromRev)
	}
	notef("%s to report, %d excluded, %d in the baseline%s", count(len(result.Findings), "finding"), held.excluded, held.inBaseline, atRevision)
	notef("%s", countGaps(result.Gaps))
}

// countPaths is a line such as "2 files left out: a.go, b.go".
func (c *checker) countPaths(paths []string, noun, what string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = source.Relative(c.dir, path)
	}
	return strings.TrimSuffix(count(len(paths), noun)+" "+what+": "+someOf(names), ": ")
}

func someOf(names []string) string {
	if len(names) > maxNamed {
		return strings.Join(names[:maxNamed], ", ") + ", ..."
	}
	return strings.Join(names, ", ")
}

// countGaps is a line such as "3 gaps: 1 channel, 2 unknown-call".
func countGaps(gaps []finding.Gap) string {
	byReason := map[string]int{}
	for _, gap := range gaps {
		byReason[gap.Reason]++
	}
	var counts []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		counts = append(counts, fmt.Sprint(byReason[reason], " ", reason))
	}
	return strings.TrimSuffix(count(len(gaps), "gap")+": "+strings.Join(counts, ", "), ": ")
}

func (c *checker) modulesLeftOut(coverage load.Coverage) []string {
	if c.allModules || !c.isDefaultPattern() {
		return nil
	}
	return slices.DeleteFunc(c.otherModules(), func(root string) bool {
		return slices.ContainsFunc(coverage.Files, func(file string) bool { return source.Within(root, file) })
	})
}

// leftOutByTags looks for itself, since go list passes over a folder in which
// every file is left out.
func (c *checker) leftOutByTags(coverage load.Coverage) []string {
	folders := map[string]bool{}
	for _, file := range coverage.Files {
		folders[filepath.Dir(file)] = true
	}
	for _, pattern := range c.patterns {
		if tree, ok := strings.CutSuffix(pattern, "/..."); ok {
			top := source.Absolute(c.dir, tree)
			_ = modules.Walk(top, func(folder string) bool { // it fails for an import path
				module, inModule := modules.Root(folder)
				folders[folder] = folders[folder] || inModule && (c.allModules || module == moduleRoot(top))
				return true
			})
		}
	}
	var files []string
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if file := filepath.Join(folder, entry.Name()); folders[folder] && c.isSource(entry.Name()) && c.wants(file) && !coverage.Has(file) {
				files = append(files, file)
			}
		}
	}
	return files
}

func (c *checker) isSource(name string) bool {
	return strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_' && (c.tests || !strings.HasSuffix(name, "_test.go"))
}
