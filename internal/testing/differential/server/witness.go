package server

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

// A Lineage travels with an object into its copies, and tells where they come from.
type Lineage struct {
	// CopiedAt is where DeepCopy made the object, if no reply has overwritten it since.
	CopiedAt probe.Stack
	// request is the number of the one whose reply the object comes from.
	request  int
	erasures []erasure
}

// A change is a value that a write put in a field.
type change struct {
	field Field
	value probe.Value
}

// An erasure is a change that an object would hold but for a reply.
type erasure struct {
	change
	by *Request
	// left is what the latest reply put in the field.
	left probe.Value
}

// A loss is a save that did not store a change that it was there for.
type loss struct {
	change
	kind   probe.Kind
	save   *Request
	eraser *Request // for probe.Erased
}

// A purpose is the parts in which a request had changes.
type purpose struct{ held, sent Part }

// A witness watches the requests of one run.
type witness struct {
	// stored holds every value that the server has ever had.
	stored map[probe.Value]bool
	// firstMade holds, for each stack that makes a request, the newest value when it first did.
	firstMade map[string]probe.Value
	requests  int
	losses    []loss
	// purposes is shared by all runs, since the rules judge a request on all paths at once.
	purposes        purposes
	storedInSomeRun map[string]bool // by the stack and the field of the write
}

func newWitness(known purposes, storedInSomeRun map[string]bool) *witness {
	return &witness{stored: map[probe.Value]bool{}, firstMade: map[string]probe.Value{}, purposes: known, storedInSomeRun: storedInSomeRun}
}

// watch notes what a request loses, and returns the lineage of its reply.
func (w *witness) watch(r Request, sent map[Field]probe.Value, reply Object) Lineage {
	w.requests++
	r.number = w.requests
	if _, isRepeat := w.firstMade[fmt.Sprint(r.At)]; !isRepeat {
		w.firstMade[fmt.Sprint(r.At)] = probe.Latest()
	}
	erasures := w.openErasures(r.Target)
	for _, e := range erasures {
		if r.covers(e.field) {
			w.losses = append(w.losses, loss{e.change, probe.Erased, &r, e.by})
		}
	}
	if r.Base != nil {
		w.watchBase(&r, erasures)
	}
	for _, c := range w.pending(r.Target) {
		if sent[c.field] == c.value {
			w.stored[c.value], w.storedInSomeRun[fmt.Sprint(c.value.Origin(), c.field)] = true, true
			w.purposes.add(&r, purpose{held: c.field.Part, sent: c.field.Part})
			continue
		}
		w.purposes.add(&r, purpose{held: c.field.Part})
		erasures = append(erasures, erasure{change: c, by: &r})
		if r.covers(c.field) {
			w.losses = append(w.losses, loss{change: c, kind: r.Base.flaw(c.field), save: &r})
		}
	}
	for i, e := range erasures {
		erasures[i].left = reply.Values[e.field]
	}
	return Lineage{request: r.number, erasures: erasures}
}

// watchBase notes what is wrong with a patch whatever its target holds.
func (w *witness) watchBase(r *Request, erasures []erasure) {
	if r.Base.IsTarget {
		w.losses = append(w.losses, loss{kind: probe.SameBase, save: r})
	}
	for _, c := range w.pending(r.Base.Object) {
		wasErased := slices.ContainsFunc(erasures, func(e erasure) bool { return e.change == c })
		if r.covers(c.field) && c.value > r.Target.Values[c.field] && !wasErased {
			w.losses = append(w.losses, loss{change: c, kind: probe.Swapped, save: r})
		}
	}
}

// flaw tells why the base holds a change of the target.
func (b *Base) flaw(field Field) probe.Kind {
	switch {
	case b.IsTarget:
		return probe.SameBase
	case b.Shared[field]:
		return probe.ShallowBase
	default:
		return probe.LateBase
	}
}

// pending returns the changes in an object that the server has never had, oldest first.
func (w *witness) pending(o Object) []change {
	var changes []change
	for field, value := range o.Values {
		if value != "" && !w.stored[value] {
			changes = append(changes, change{field, value})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.value, b.value) })
	return changes
}

// openErasures leaves out those whose field was written again, or whose change a copy has stored.
func (w *witness) openErasures(o Object) []erasure {
	return slices.DeleteFunc(slices.Clone(o.Lineage.erasures), func(e erasure) bool {
		return o.Values[e.field] != e.left || w.stored[e.value]
	})
}

// isFromEarlierRound reports whether a loop has brought the change back to a request that came before it.
func (w *witness) isFromEarlierRound(l loss) bool {
	return slices.ContainsFunc([]*Request{l.save, l.eraser}, func(r *Request) bool { return r != nil && w.firstMade[fmt.Sprint(r.At)] < l.value })
}
