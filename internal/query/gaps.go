package query

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// A Gap is an escape that takes a cached object or a pending change out of sight.
type Gap struct {
	*timeline.Event
	Pending *Change // nil for a cached object
}

// Gaps returns the gaps of the function. It leaves out those that a callee has by itself.
func (f *Flow) Gaps() []Gap {
	var gaps []Gap
	for _, e := range f.Events {
		switch {
		case e.Kind != timeline.Escape:
		case e.At.Root.Kind == heap.Cached, e.At.Root.LeadsToCache() && e.At.Root.Kind == heap.Alloc:
			gaps = append(gaps, Gap{Event: e})
		case e.At.Shape.IsObject():
			object := &timeline.Operand{Pointer: e.At.Parent.Initial(), Objects: []*heap.Loc{e.At}, Content: e.At.Initial()}
			writes := f.Touching(object, timeline.Write)
			if i := slices.IndexFunc(writes, func(write Change) bool {
				return write.SetsValue() && !FromOneCall(e, write.Event) && (write.Node() == e.Node() && f.Layout.Precedes(write.Site, e.Site) || f.Directly(write.Event, e, object))
			}); i >= 0 {
				gaps = append(gaps, Gap{e, &writes[i]})
			}
		}
	}
	return gaps
}
