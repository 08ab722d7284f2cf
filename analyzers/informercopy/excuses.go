package informercopy

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/rule"
)

var excuses = rule.Excuses[bug]{
	{Name: "test", Holds: func(b bug) bool { return b.write.Chain.InTest() }},
	{Name: "blurred-round", Holds: bug.isFromBlurredRound},
}

// isFromBlurredRound reports whether a call in a loop writes what it has left behind in an
// earlier round, and is past a bound: any of its fields may then seem to hold the object.
func (b bug) isFromBlurredRound() bool {
	read, call := b.at.Root.Origin, b.write.Chain
	isOneCall := read.Next != nil && call.Next != nil && read.Position == call.Position && b.statement == call
	return isOneCall && b.flow.Layout.Loop(b.write.Site.Block()) != nil && slices.ContainsFunc(b.flow.Events, func(e *timeline.Event) bool {
		return e.Site == b.write.Site && e.Exit == timeline.ToBound
	})
}
