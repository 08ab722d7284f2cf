// Package driver loads packages from source and runs analyzers on them.
//
// A run looks up each package in the cache, and plans the work that the misses
// need. It obtains the types of the third-party code, as one bundle, and then
// type-checks and analyses the user's packages. Last it links the module, and does
// the same again for the packages whose questions that answers.
package driver

import (
	"context"
	"go/token"
	"slices"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/cache"
	"github.com/aliaslint/aliaslint/internal/run/load"
)

// Config says what to analyse.
type Config struct {
	Dir      string
	Patterns []string
	Tags     string
	Tests    bool
	// NoWorkspace ignores the go.work above Dir.
	NoWorkspace bool

	// FirstPassOnly gives the findings of the other drivers, which do not link the module.
	FirstPassOnly bool

	// Analyzers each have a slice of finding.Finding, Gap or Remark as their result.
	// They and their requirements may use the package facts of direct imports, and
	// the facts about package-level objects anywhere beneath.
	Analyzers []*analysis.Analyzer

	// Progress, if not nil, is called by one goroutine at a time.
	Progress func(done, total int)
}

// Result is the outcome for the packages that the patterns name. Paths are absolute.
type Result struct {
	Findings    []finding.Finding // sorted, each once
	Gaps        []finding.Gap     // likewise
	Remarks     []finding.Remark
	Failures    []finding.Failure
	Unfollowed  []finding.Failure   // skipped functions of the packages beneath
	Digests     map[string][32]byte // SHA-256 of each file with a finding, as it was analysed
	Coverage    load.Coverage
	Packages    int
	CacheReads  int
	ClientCalls int
}

// Run analyses the packages that cfg names. A package that cannot be analysed in
// full is one of the result's Failures; an error means that nothing was analysed.
func Run(ctx context.Context, cfg Config) (Result, error) {
	if err := analysis.Validate(cfg.Analyzers); err != nil {
		return Result{}, err
	}
	query := load.Query{Dir: cfg.Dir, Patterns: cfg.Patterns, Tags: cfg.Tags, Tests: cfg.Tests, NoWorkspace: cfg.NoWorkspace}
	graph, err := load.List(ctx, query)
	if err != nil {
		return Result{}, err
	}
	suite, coverage := newSuite(cfg.Analyzers), graph.Coverage()
	links := !cfg.FirstPassOnly && slices.Contains(suite.all, engine.Linker)
	if links {
		if err := graph.AddProgram(ctx, query); err != nil {
			return Result{}, err
		}
	}
	nameFilesInFlags(cfg.Analyzers, graph)
	r := &run{
		suite:     suite,
		toolchain: graph.Toolchain,
		cache:     cache.Open(),
		fset:      token.NewFileSet(),
		progress:  progress{report: cfg.Progress},
		units:     newUnits(graph.Packages, links),
	}
	defer r.cache.Trim()

	if err := r.computeKeys(ctx, cfg.Tags); err != nil {
		return Result{}, err
	}
	var members []*member
	if links {
		members = r.units.members()
	}
	r.plan(members)
	if r.work(ctx, nil); ctx.Err() == nil {
		r.link(ctx, members)
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return collect(r.units, members, coverage, graph.Locator()), nil
}

// work does the tasks that the plan has given to the units, and then those of a second pass.
func (r *run) work(ctx context.Context, second units) {
	if len(r.units.pending())+len(second) == 0 {
		return
	}
	if r.thirdParty == nil {
		r.loadThirdParty(ctx)
	}
	r.execute(ctx, append(r.units.pending(), second...))
}

// A run is the state of one call of Run.
type run struct {
	suite     suite
	toolchain load.Toolchain
	cache     *cache.Cache
	fset      *token.FileSet
	progress  progress
	units     units

	thirdParty map[string]*unit // by path; nil until its types are needed

	// keysAreStale is set once a file is seen to have changed since it was hashed.
	keysAreStale atomic.Bool
}

// store caches a value unless it may not be what its key promises.
func store[T any](ctx context.Context, r *run, key cache.Key, value T) {
	if ctx.Err() == nil && !r.keysAreStale.Load() {
		cache.Put(r.cache, key, value)
	}
}
