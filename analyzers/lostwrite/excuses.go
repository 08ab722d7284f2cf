package lostwrite

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

var (
	excuses = rule.Excuses[bug]{
		{Name: "copy-is-used", Holds: func(b bug) bool { return b.flow.IsSeenAfter(b.write) }},
	}
	editExcuses = rule.Excuses[copyEdit]{
		{Name: "copy-is-used", Holds: func(e copyEdit) bool { return e.IsHandedOn || e.IsSeen(e.edit) }},
		{Name: "tidied-copy", Holds: copyEdit.tidiesCopy},
		{Name: "also-in-list", Holds: copyEdit.isRepeatedInList},
		{Name: "test-suite", Holds: func(e copyEdit) bool { return syntax.IsInTestSuite(e.in.Pass, e.Chain.Position) }},
	}
	refillExcuses = rule.Excuses[refill]{
		{Name: "not-nil", Holds: refill.isKnownToBeSet},
	}
	excuseNames = slices.Concat(excuses.Names(), editExcuses.Names(), refillExcuses.Names())
)
