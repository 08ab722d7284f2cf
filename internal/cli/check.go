package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/report/baseline"
	"github.com/aliaslint/aliaslint/internal/report/output"
	"github.com/aliaslint/aliaslint/internal/rule"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

// A checker analyses the packages of one command line.
type checker struct {
	options
	root     string // baselines name files from it
	accepted baseline.Baseline
}

func newChecker(opts options) (*checker, error) {
	dir, err := filepath.Abs(opts.dir)
	if err != nil {
		return nil, err
	}
	if err := os.Chdir(dir); err != nil {
		return nil, fmt.Errorf("-C: %w", err)
	}
	opts.dir = dir
	c := &checker{options: opts, root: moduleRoot(dir)}
	if opts.baseline != "" {
		c.accepted, err = baseline.Read(opts.baseline)
	}
	return c, err
}

// moduleRoot is the nearest folder at or above dir with a go.mod, or else dir.
func moduleRoot(dir string) string {
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			return root
		}
	}
	return dir
}

func (c *checker) check(ctx context.Context) (status, error) {
	result, err := c.analyse(ctx)
	if err != nil {
		return incomplete, err
	}
	return conclude(result), c.format.print(c.report(result))
}

func (c *checker) recordBaseline(ctx context.Context) (status, error) {
	result, err := c.analyse(ctx)
	if err != nil {
		return incomplete, err
	}
	if conclude(result) == incomplete {
		return incomplete, errors.New("the baseline was not written, as it would lack the findings of what could not be analysed")
	}
	if err := baseline.Of(c.root, result.Findings).Write(c.writeBaseline); err != nil {
		return incomplete, err
	}
	notef("wrote %s to %s", count(len(result.Findings), "finding"), c.writeBaseline)
	return clean, nil
}

// analyse runs the rules, and keeps the findings that the user asked for.
func (c *checker) analyse(ctx context.Context) (driver.Result, error) {
	result, err := c.runDriver(ctx, rule.Gaps)
	if err != nil {
		return result, err
	}
	result.Failures = slices.DeleteFunc(result.Failures, func(f finding.Failure) bool { return f.File != "" && c.excludes.match(c.dir, f.File) })
	for i, failure := range result.Failures {
		result.Failures[i].Message = strings.TrimPrefix(failure.Message, c.dir+string(filepath.Separator))
	}
	chosen := slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return !c.selection.Includes(f.Rule, f.Check) })
	included := slices.DeleteFunc(slices.Clone(chosen), func(f finding.Finding) bool { return c.excludes.match(c.dir, f.File) })
	result.Findings = included
	if c.baseline != "" {
		result.Findings = c.accepted.Filter(c.root, included)
	}
	result.Gaps = slices.DeleteFunc(result.Gaps, func(gap finding.Gap) bool { return c.excludes.match(c.dir, gap.File) })
	if c.verbose {
		notef("analysed %s, with %s and %s",
			count(result.Packages, "package"), count(result.CacheReads, "cache read"), count(result.ClientCalls, "client call"))
		notef("%s to report, %d excluded, %d in the baseline",
			count(len(result.Findings), "finding"), len(chosen)-len(included), len(included)-len(result.Findings))
		notef("%s", countGaps(result.Gaps))
	}
	return result, nil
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

func (c *checker) runDriver(ctx context.Context, also *analysis.Analyzer) (driver.Result, error) {
	var p progress
	if isTerminal(os.Stderr) {
		hide := p.show(os.Stderr, progressDelay)
		defer hide()
	}
	return driver.Run(ctx, driver.Config{
		Dir:           c.dir,
		Patterns:      c.patterns,
		Tags:          c.tags,
		Tests:         c.tests,
		FirstPassOnly: !c.link,
		Analyzers:     append(c.selection.Analyzers(), also),
		Progress:      p.update,
	})
}

func (c *checker) report(result driver.Result) output.Report {
	return output.Report{
		Findings: result.Findings,
		Failures: result.Failures,
		Gaps:     result.Gaps,
		ListGaps: c.verbose,
		Rules:    c.selection.Rules,
		Version:  ownModule().Version,
		Dir:      c.dir,
		Root:     c.root,
	}
}

// conclude names what could not be analysed, and gives the exit status.
func conclude(result driver.Result) status {
	for _, skipped := range result.Unfollowed {
		notef("calls into %s are not all followed: %s", skipped.Package, skipped.Message)
	}
	for _, failure := range result.Failures {
		notef("%s: %s", failure.Package, failure.Message)
	}
	switch {
	case len(result.Failures) > 0:
		return incomplete
	case len(result.Findings) > 0:
		return hasFindings
	default:
		return clean
	}
}
