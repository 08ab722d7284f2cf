package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
	"github.com/aliaslint/aliaslint/internal/run/load"
	"github.com/aliaslint/aliaslint/internal/run/modules"
)

// takeFiles puts their packages in the place of file arguments. The go command
// would make a package of those files alone, outside any module.
func (c *checker) takeFiles() error {
	var folders []string
	for _, pattern := range c.patterns {
		if info, err := os.Stat(pattern); err == nil && !info.IsDir() && strings.HasSuffix(pattern, ".go") {
			file := source.Absolute(c.dir, pattern)
			c.files, folders = append(c.files, file), append(folders, filepath.Dir(file))
		}
	}
	if len(c.files) == 0 {
		return nil
	}
	if len(c.files) < len(c.patterns) {
		other := c.patterns[slices.IndexFunc(c.patterns, func(p string) bool { return !slices.Contains(c.files, source.Absolute(c.dir, p)) })]
		return fmt.Errorf("%s is not a Go file that exists: name either files or packages", other)
	}
	c.patterns = slices.Compact(slices.Sorted(slices.Values(folders)))
	return nil
}

// runTargets analyses what the command line names.
func (c *checker) runTargets(ctx context.Context, also *analysis.Analyzer) (driver.Result, error) {
	if c.allModules {
		return c.runAllModules(ctx, also)
	}
	result, err := c.runDriver(ctx, modules.Batch{Dir: c.dir, Patterns: c.patterns}, also)
	if err != nil {
		if c.isDefaultPattern() && len(c.otherModules()) > 0 {
			err = fmt.Errorf("%w; -all-modules analyses the modules below this folder", err)
		}
		return result, err
	}
	for _, file := range c.files {
		if !result.Coverage.Has(file) {
			return result, fmt.Errorf("%s was not analysed: build tags or -test=false leave it out of its package", source.Relative(c.dir, file))
		}
	}
	return result, nil
}

// otherModules returns those below the working directory that are not excluded.
func (c *checker) otherModules() []string {
	roots, _ := modules.Below(c.dir) // it is only for a hint
	return slices.DeleteFunc(roots, func(root string) bool { return root == c.dir || c.isExcludedModule(root) })
}

func (c *checker) isExcludedModule(root string) bool {
	return c.excludes.match(filepath.Join(root, "go.mod"))
}

func (c *checker) runAllModules(ctx context.Context, also *analysis.Analyzer) (driver.Result, error) {
	folders, err := modules.Below(c.dir)
	if err != nil {
		return driver.Result{}, fmt.Errorf("-all-modules: %w", err)
	}
	if _, inModule := modules.Root(c.dir); inModule && !slices.Contains(folders, c.dir) {
		folders = slices.Insert(folders, 0, c.dir)
	}
	folders = slices.DeleteFunc(folders, c.isExcludedModule)
	for _, folder := range folders {
		if own := filepath.Join(folder, settingsName); !c.given["config"] && own != c.config && exists(own) {
			c.warnf("%s is not read: one file of settings holds for all modules", source.Relative(c.dir, own))
		}
	}
	result, err := c.runFolders(ctx, c.dir, folders, also)
	if err == nil && result.Packages == 0 && len(result.Failures) == 0 {
		err = fmt.Errorf("-all-modules: there is no Go module with packages in %s", c.dir)
	}
	return result, err
}

// runFolders analyses the packages at and below each folder. A module that cannot
// be loaded is a failure, named from dir, and stops no other.
func (c *checker) runFolders(ctx context.Context, dir string, folders []string, also *analysis.Analyzer) (driver.Result, error) {
	var all driver.Result
	for _, batch := range modules.Batches(ctx, folders) {
		result, err := c.runDriver(ctx, batch, also)
		if ctx.Err() != nil {
			return all, ctx.Err()
		}
		if err != nil && !errors.Is(err, load.ErrNoPackages) {
			result.Failures = []finding.Failure{{Package: source.Relative(dir, filepath.Join(batch.Dir, "...")), Message: err.Error()}}
		}
		all.Merge(result)
	}
	return all, nil
}
