package informercopy

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/rule"
)

var excuses = rule.Excuses[bug]{
	{Name: "test", Holds: func(b bug) bool { return b.write.Chain.InTest() }},
	{Name: "fills-in-kind", Holds: bug.fillsInKind},
	{Name: "blurred-round", Holds: bug.isFromBlurredRound},
}

// fillsInKind reports whether the write only gives an object the kind that its decoder has left empty.
func (b bug) fillsInKind() bool {
	return isKind(b.at) && (b.write.IfEmpty || b.statement.Next != nil && !b.write.Clears && b.changesOnlyKind())
}

func (b bug) changesOnlyKind() bool {
	return !slices.ContainsFunc(b.flow.Events, func(e *timeline.Event) bool {
		at := e.CacheTarget()
		return at != nil && at.Root == b.at.Root && !isKind(at)
	})
}

func isKind(l *heap.Loc) bool { return slices.Contains(l.Path(), "TypeMeta") }

// isFromBlurredRound reports whether a repeated call writes what it has left behind in an
// earlier round, and is past a bound: any of its fields may then seem to hold the object.
func (b bug) isFromBlurredRound() bool {
	read := b.at.Root.Origin.OnLine(b.statement.Position)
	// A read in a closure that the call is handed meets the write only here.
	if read == nil || read.Next == nil || read.Next.Declaration() == read.Declaration() || b.statement.Next == nil || b.statement.Callback {
		return false
	}
	// A function that is handed over is judged by itself too, so here only its repetition is new.
	isRepeated := b.statement != b.write.Chain || b.flow.Layout.Loop(b.write.Site.Block()) != nil
	return isRepeated && slices.ContainsFunc(b.flow.Events, func(e *timeline.Event) bool {
		return e.Site == b.write.Site && e.Exit == timeline.ToBound
	})
}
