package engine

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// isFollowed reports whether it can matter where l goes: it is an API object, or
// the cache's, or a caller has given it.
func isFollowed(l *heap.Loc) bool {
	return l.Root.LeadsToCache() || l.Root.Kind == heap.Param || l.Shape.IsObject()
}

// escape records that what v refers to goes out of sight.
func (f *frame) escape(v *heap.Value, exit timeline.Exit, reached bound.Reached) {
	for _, term := range v.Alternatives() {
		if target := term.Loc.At(access.Deref); isFollowed(target) {
			f.emit(&timeline.Event{Detail: timeline.Detail{Kind: timeline.Escape, Exit: exit, Bound: reached}, At: target})
		}
	}
	for _, field := range v.Assigned() {
		f.escape(field.Value, exit, reached)
	}
}

// escapeAtBound records that a bound hides some of what a call does to its arguments.
func (f *frame) escapeAtBound(c call, reached bound.Reached) {
	for _, arg := range c.args {
		f.escape(arg, timeline.ToBound, reached)
	}
}

// noteKept records that a cached object is stored where other calls can find it:
// in a package-level variable, or in the receiver.
func (f *frame) noteKept(target *heap.Loc, value *heap.Value) {
	if !f.space.HasCached() || !value.Mentions((*heap.Root).LeadsToCache) {
		return
	}
	f.keptAt[target.Storage()] = f.here()
	root := target.Root
	inReceiver := root.Kind == heap.Param && root.Index == 0 && f.fn.Signature.Recv() != nil
	if inReceiver || root.Kind == heap.Global {
		f.escape(value, timeline.ToStorage, 0)
	}
}

// widen records that the current instruction has reached a bound, if it has.
func (f *frame) widen(reached bound.Reached) {
	if reached != 0 && f.here() != nil && !slices.ContainsFunc(f.widenings, func(w Widening) bool { return w.Bound == reached }) {
		f.widenings = append(f.widenings, Widening{f.here(), reached})
	}
}
