// Package engine is the engine. It interprets each function of a package over
// an abstract heap, replays the summaries of its callees, and gives the rules a
// Flow: who shares what with whom, what was written, what was sent to the API
// server, and in which order.
package engine

import (
	"iter"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
)

// Analyzer models the memory of every function of a package. It builds its own
// SSA: requiring buildssa would build it for every dependency.
var Analyzer = &analysis.Analyzer{
	Name:       "aliaslintmemory",
	Doc:        "model who shares memory with whom, for the aliaslint rules",
	Run:        run,
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(summary.Package)},
}

// A Package is the engine's result.
type Package struct {
	Skipped     []Skipped
	CacheReads  int
	ClientCalls int

	flows    []*query.Flow
	querying sync.Mutex
}

// Flows yields the functions in which a rule may find something. A flow remembers
// its answers, so rules that run side by side take turns.
func (p *Package) Flows() iter.Seq[*query.Flow] {
	return func(yield func(*query.Flow) bool) {
		p.querying.Lock()
		defer p.querying.Unlock()
		for _, f := range p.flows {
			if !yield(f) {
				return
			}
		}
	}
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
	local := pass.Module != nil && pass.Module.Path != "" && pass.Module.Version == "" &&
		pass.Module.Path != "std" && pass.Module.Path != "cmd"
	return len(pass.Files) > 0 && model.NeedsSummaries(pass.Pkg.Path(), imports, local)
}
