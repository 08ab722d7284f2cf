// Package engine interprets each function of a package over an abstract heap,
// and replays the summaries of its callees. Its result is a Function: who shares
// what with whom, what was written, read and sent, in which order and under which
// conditions.
//
// The engine observes and holds no verdict. Package query asks neutral questions
// about a Function, and each rule decides what is a bug.
//
// A frame interprets one function (execute.go, call.go). A call is applied from
// the library model (effects.go), from a summary (replay.go) or as unknown
// (unknown.go). The events of each instruction (record.go) are connected along the
// control flow (connect.go), and the whole is summarised for the callers. What a
// package cannot know by itself, it asks its module (linking.go).
package engine

import (
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
)

// Analyzer models the memory of every function of a package. It builds its own
// SSA: requiring buildssa would build it for every dependency.
var Analyzer = &analysis.Analyzer{
	Name:       "aliaslintengine",
	Doc:        "model who shares memory with whom, for the aliaslint rules",
	Requires:   []*analysis.Analyzer{Linker},
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(summary.Package), new(summary.Methods), new(summary.Ruled)},
}

// A Package is the engine's result.
type Package struct {
	// Functions holds those that make a request or a comparison, or that meet a cached
	// object, a getter's copy or a shared write. A test counts by the replies and patches of its own code.
	Functions   []*Function
	Skipped     []Skipped
	CacheReads  int
	ClientCalls int
	// Contribution is set if the driver links the module.
	Contribution *Contribution

	program   *program
	annotated *ssa.Package // see Expressions
}

// A Function holds the events of a function and of all that it calls.
type Function struct {
	*timeline.Graph
	SSA    *ssa.Function
	Layout *ssax.Layout
	// Values says what each SSA value may refer to.
	Values       map[ssa.Value]*heap.Value
	Widenings    []Widening
	SharedWrites []SharedWrite
	// MeetsCache is set if the function handles a cached object.
	MeetsCache bool
}

// A Widening is a statement at which the analysis of a function reached a bound.
type Widening struct {
	At    *trace.Chain
	Bound bound.Reached
}

// Around returns the functions that pos lies in, the outermost first. It analyses
// them again if they are not among Functions, and leaves out those that were skipped.
func (p *Package) Around(pos token.Pos) []*Function {
	if p.program == nil {
		return nil
	}
	var around []*Function
	for _, fn := range p.program.around(pos) {
		p.program.summaryOf(fn)
		a := p.program.analyses[fn]
		if a.account == nil && a.summary != nil {
			Contain(fn, func() { _, a.account = p.program.analyse(fn) })
		}
		if a.account != nil {
			around = append(around, a.account)
		}
	}
	return around
}

func (p *program) around(pos token.Pos) []*ssa.Function {
	return slices.DeleteFunc(slices.Clone(p.funcs), func(fn *ssa.Function) bool {
		return fn.Syntax() == nil || pos < fn.Syntax().Pos() || fn.Syntax().End() <= pos
	})
}

func run(pass *analysis.Pass) (any, error) {
	result := &Package{}
	if !needsSummaries(pass) {
		return result, nil
	}
	if reason, failed := attempt(func() { newProgram(pass, result).analyseAll() }); failed {
		result.Skipped = append(result.Skipped, Skipped{pass.Files[0].Package, "package " + pass.Pkg.Name(), reason})
	}
	return result, nil
}

func needsSummaries(pass *analysis.Pass) bool {
	var imports []string
	for _, imported := range pass.Pkg.Imports() {
		imports = append(imports, imported.Path())
	}
	return len(pass.Files) > 0 && (linkOf(pass).OnDemand || model.NeedsSummaries(pass.Pkg.Path(), imports, model.IsLocal(pass.Module)))
}

// concernsObjects reports whether the function is one of Package.Functions.
func (fn *Function) concernsObjects(inTest bool) bool {
	if isWrapper := fn.SSA.Syntax() == nil && fn.SSA.Name() != "init"; isWrapper {
		return false
	}
	return !inTest && fn.MeetsCache || len(fn.SharedWrites) > 0 || slices.ContainsFunc(fn.Events, func(e *timeline.Event) bool {
		switch {
		case e.Kind == timeline.Write:
			return e.At.Root.Kind == heap.Extracted
		case inTest:
			return !e.Uncertain && e.Kind == timeline.Request && (e.Replies() || e.Base.Pointer != nil)
		}
		return e.Kind == timeline.Request || e.Kind == timeline.Compare || e.Kind == timeline.Escape && e.At.Shape.IsObject()
	})
}
