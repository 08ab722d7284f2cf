package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/report/baseline"
	"github.com/aliaslint/aliaslint/internal/report/output"
	"github.com/aliaslint/aliaslint/internal/rule"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
	"github.com/aliaslint/aliaslint/internal/run/modules"
	"github.com/aliaslint/aliaslint/internal/run/revision"
)

// A checker analyses the packages of one command line.
type checker struct {
	options
	started  string   // the working directory before -C
	files    []string // the arguments, if they are files; absolute
	accepted baseline.Baseline
	revision revision.Revision
	warned   map[string]bool
}

// newChecker finds the mistakes that it can before any time goes into analysis.
func newChecker(ctx context.Context, rules rule.Set, opts options) (*checker, error) {
	started, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if opts.dir, err = filepath.Abs(opts.dir); err != nil {
		return nil, err
	}
	if err := os.Chdir(opts.dir); err != nil {
		return nil, fmt.Errorf("-C: %w", err)
	}
	opts.excludes.dir = opts.dir
	if err := opts.readSettings(rules); err != nil {
		return nil, err
	}
	c := &checker{options: opts, started: started, warned: map[string]bool{}}
	if c.baseline != "" && c.baseline != off && c.writeBaseline == "" && c.pruneBaseline == "" {
		if c.accepted, err = c.baselineFile(c.baseline).Read(); err != nil {
			return nil, err
		}
	}
	if c.newFromRev != "" {
		if c.revision, err = revision.Resolve(ctx, c.dir, c.newFromRev); err != nil {
			return nil, fmt.Errorf("-new-from-rev: %w", err)
		}
	}
	return c, c.takeFiles()
}

func (c *checker) check(ctx context.Context) (status, error) {
	result, err := c.analyse(ctx)
	if err != nil {
		return incomplete, err
	}
	err = c.print(result)
	return conclude(result), err
}

// analyse returns the findings to report.
func (c *checker) analyse(ctx context.Context) (driver.Result, error) {
	result, held, err := c.find(ctx)
	if err != nil {
		return result, err
	}
	c.countStale(result)
	if result.Findings, err = c.holdBack(ctx, result, &held); err != nil {
		return result, err
	}
	c.hintAtNolint(result.Findings)
	if c.verbose {
		c.printCounts(result, held)
	}
	return result, nil
}

// find runs the rules, and keeps the findings of the chosen checks and files.
func (c *checker) find(ctx context.Context) (result driver.Result, held heldBack, err error) {
	if result, err = c.runTargets(ctx, rule.Gaps); err != nil {
		return result, held, err
	}
	c.warnOfMissing(result.Coverage.Missing)
	c.excuseFailures(&result)
	for _, failures := range [][]finding.Failure{result.Failures, result.Unfollowed} {
		for i, failure := range failures {
			failures[i].Message = strings.TrimPrefix(failure.Message, c.dir+string(filepath.Separator))
		}
	}
	result.Gaps = slices.DeleteFunc(result.Gaps, func(gap finding.Gap) bool { return !c.wants(gap.File) })
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return !c.selection.Includes(f.Rule, f.Check) })
	chosen := len(result.Findings)
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return !c.wants(f.File) })
	return result, heldBack{excluded: chosen - len(result.Findings)}, nil
}

func (c *checker) wants(file string) bool {
	return !c.excludes.match(file) && (len(c.files) == 0 || slices.Contains(c.files, file))
}

// stopDelay is how long an interrupted run gets to end its child processes.
const stopDelay = 200 * time.Millisecond

// runDriver returns soon after an interrupt, even if a package is still being analysed.
func (c *checker) runDriver(ctx context.Context, batch modules.Batch, also *analysis.Analyzer) (driver.Result, error) {
	var p progress
	if isTerminal(os.Stderr) {
		hide := p.show(os.Stderr, progressDelay)
		defer hide()
	}
	var result driver.Result
	done := make(chan error, 2)
	go func() {
		var err error
		result, err = driver.Run(ctx, driver.Config{
			Dir:           batch.Dir,
			Patterns:      batch.Patterns,
			NoWorkspace:   batch.NoWorkspace,
			Tags:          c.tags,
			Tests:         c.tests,
			FirstPassOnly: !c.link,
			Analyzers:     append(c.selection.Analyzers(), also),
			Progress:      p.update,
		})
		done <- err
	}()
	stop := context.AfterFunc(ctx, func() {
		time.Sleep(stopDelay)
		done <- ctx.Err()
	})
	defer stop()
	if err := <-done; err != nil {
		return driver.Result{}, err
	}
	return result, nil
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
		Root:     moduleRoot(c.dir),
	}
}

// warnf is notef for what -fix, which analyses more than once, would say again.
func (c *checker) warnf(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !c.warned[message] {
		c.warned[message] = true
		notef("%s", message)
	}
}
