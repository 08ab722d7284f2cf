package informercopy

import (
	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// writes returns all that the finding's line changes in the cache.
func (b bug) writes(pass *analysis.Pass) []query.Change {
	var changes []query.Change
	for _, e := range b.flow.Events {
		if at := e.CacheTarget(); at != nil && syntax.Statement(pass, e.Chain).SameLine(b.statement.Position) {
			changes = append(changes, query.Change{Event: e, Field: access.FieldOf(at.Path()[1:])})
		}
	}
	return changes
}
