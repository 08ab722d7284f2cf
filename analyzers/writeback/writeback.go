// Package writeback reports changes that the API server's reply erases.
package writeback

import (
	_ "embed"
	"go/types"
	"sync"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const (
	erased         = "erased"
	createOrUpdate = "create-or-update"
)

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{Name: "writeback", Manual: manual, Checks: []string{erased, createOrUpdate}, Excuses: excuseNames, Find: find}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

func find(in *rule.Inquiry) {
	// One erasure may repeat that of another function, so all are found first.
	var all []erasure
	calls := sync.OnceValue(func() *query.CallGraph { return query.NewCallGraph(in.Package) })
	statusSaves := sync.OnceValue(in.StatusSaves)
	in.EachFunction(func(f *query.Flow) {
		all = append(all, erasures(in, f, func(t types.Type) bool { return statusSaves()(t) })...)
		for _, u := range prefilledUpserts(in, f, calls) {
			in.Report(u.report(in.Pass))
		}
		for _, request := range f.Certain(timeline.Request) {
			if l, ok := firstLeftBehind(in, f, request); ok {
				in.Report(l.report(in.Pass))
			}
		}
	})
	in.EachFunction(func(f *query.Flow) {
		for _, e := range all {
			if e.others = all; e.flow == f && !erasureExcuses.Cover(in, e) {
				in.Report(e.report(in))
			}
		}
	})
}
