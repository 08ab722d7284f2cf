package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A SharedWrite is a write to memory that an API object holds without having made it its
// own, or that a package-level variable of API data leads to.
type SharedWrite struct {
	*timeline.Event
	// Holders have the memory at the time of the write. Heirs are given it afterwards.
	Holders, Heirs []Holder
	// Owner is the API object that the memory came with, or nil.
	Owner      *heap.Loc
	IsReturned bool // the function returns the memory
}

// A transition is the memory on both sides of an instruction.
type transition struct{ before, after heap.State }

// remember keeps the memory around the current instruction, if that may write.
func (f *frame) remember(before heap.State) {
	if _, isClosure := f.instr.(*ssa.MakeClosure); !f.inTest && (isClosure || f.first != nil) {
		f.transitions[f.instr] = transition{before, f.state}
	}
}

// A sharingSearch relates the writes of an interpreted function to the holders of their memory.
type sharingSearch struct {
	*frame
	graph   *timeline.Graph
	results []*heap.Value
	atEnd   []Holder
	atSite  map[ssa.Instruction][]Holder
	sent    map[*heap.Root][]sentHolder // by the root of what they hold; see sentHolders
}

// observeSharing returns the shared writes. It also marks the new maps that stand in two
// fields at the end, so that the summary does not take them for two.
func (f *frame) observeSharing(graph *timeline.Graph, results []*heap.Value) (shared []SharedWrite) {
	if f.inTest || f.inCopier {
		return nil
	}
	s := sharingSearch{frame: f, graph: graph, results: results, atEnd: holdersIn(f.state), atSite: map[ssa.Instruction][]Holder{}}
	for _, h := range s.atEnd {
		if h.IsOfPods() && h.Holds.Root.Kind == heap.Alloc {
			h.Holds.Root.IsHeldTwice = slices.ContainsFunc(s.atEnd, func(other Holder) bool { return other.Holds == h.Holds && other.Place != h.Place })
		}
	}
	for _, e := range slices.Concat(graph.Events, s.closureWrites()) {
		if e.Kind != timeline.Write || !e.Manner.Visible() {
			continue
		}
		for _, write := range s.spelledOut(e) {
			if observed, ok := s.observe(write); ok {
				shared = append(shared, observed)
			}
		}
	}
	return shared
}

func (s *sharingSearch) holdersBefore(site ssa.Instruction) []Holder {
	holders, ok := s.atSite[site]
	if !ok {
		holders = holdersIn(s.transitions[site].before)
		s.atSite[site] = holders
	}
	return holders
}

// closureWrites returns what each closure would write if it ran where it is made. One that
// is returned, or that runs after a Get which may find nothing, is not seen to do that otherwise.
func (s *sharingSearch) closureWrites() (writes []*timeline.Event) {
	for closure := range ssax.Instructions[*ssa.MakeClosure](s.fn) {
		state, root := s.transitions[closure].after, ownerOf(s.values[closure])
		if root == nil || !slices.ContainsFunc(s.holdersBefore(closure), func(h Holder) bool { return len(h.Field) > 0 }) {
			continue
		}
		callee := s.summaryOfClosure(root)
		if callee == nil {
			continue
		}
		addressOf := func(id summary.LocID) *heap.Value {
			captured := state.Load(root.Object()).Field(ordinal(callee.RootOf(id).Index - callee.Params))
			return referent{value: captured}.follow(state, callee.PathOf(id)...).addr
		}
		for _, e := range callee.Events {
			if e.Kind != timeline.Write || callee.RootOf(e.At).Kind != heap.Param || callee.RootOf(e.At).Index < callee.Params {
				continue
			}
			for _, target := range addressOf(e.At).Targets() {
				chain := s.hops.of(s.fn, closure)
				if chain == nil {
					continue
				}
				chain.Callback, chain.Next = true, callee.Way(e.Way)
				writes = append(writes, &timeline.Event{Detail: e.Detail, At: target, Through: mapPlace(callee, e.At, addressOf), Chain: chain, Site: closure})
			}
		}
	}
	return writes
}

// mapPlace returns the field that a callee takes a map from to write one of its entries, or nil.
func mapPlace(callee *summary.Summary, entry summary.LocID, addressOf func(summary.LocID) *heap.Value) *heap.Loc {
	if callee.Loc(entry).Step != access.Elem {
		return nil
	}
	if content := callee.Loc(callee.Loc(entry).Parent); content.Step == access.Deref && callee.Loc(content.Parent).Step.IsName() {
		return timeline.NewOperand(addressOf(content.Parent), nil).Object()
	}
	return nil
}

// spelledOut returns a write, and for one that decodes on top of an object a write to each variable's memory in it.
func (s *sharingSearch) spelledOut(write *timeline.Event) []*timeline.Event {
	writes := []*timeline.Event{write}
	if write.Manner != timeline.Decodes || write.At.Step != access.Rest {
		return writes
	}
	for _, h := range s.holdersBefore(write.Site) {
		if h.Holds.Root.IsAPIData && h.Place.Step != access.Elem && h.Holds.Step != access.Addr && h.Object == write.At.Parent {
			reached := *write
			reached.At, reached.Through = h.Holds.At(access.Rest), h.Place
			writes = append(writes, &reached)
		}
	}
	return writes
}

func (s *sharingSearch) observe(write *timeline.Event) (SharedWrite, bool) {
	at, root := write.At, write.At.Root
	shared := SharedWrite{Event: write}
	switch root.Kind {
	case heap.Global:
		if !root.IsAPIData {
			return shared, false
		}
	case heap.Alloc:
		if at.Step != access.Elem || s.placeOf(write) == nil {
			return shared, false
		}
	case heap.Param, heap.Reply, heap.Copy, heap.Unknown:
		if at.Storage() == nil || at.Storage().Shape.IsObject() || at.Storage() == root.Object() && at.Step != access.Elem {
			return shared, false
		}
	default:
		return shared, false
	}
	write.Through = s.placeOf(write)
	for l := at; l != nil; l = l.Parent {
		if l.Shape.IsObject() {
			shared.Owner = l
		}
	}
	for _, h := range s.holdersBefore(write.Site) {
		if isReply := root.Kind == heap.Reply && h.Holds == root.Object(); isReply && shared.Owner == nil {
			shared.Owner = h.Object
		} else if h.reaches(at) {
			shared.Holders = append(shared.Holders, h)
		}
	}
	shared.Heirs = s.heirsOf(shared)
	shared.IsReturned = slices.ContainsFunc(s.results, func(result *heap.Value) bool { _, ok := result.Shares(at); return ok })
	holders := slices.Concat(shared.Holders, shared.Heirs)
	return shared, root.Kind == heap.Global || slices.ContainsFunc(holders, func(h Holder) bool {
		h = h.Narrowed(at)
		return root.Kind != heap.Alloc && h.Object != shared.Owner || h.IsOfPods() && write.Through != nil && (h.Place != write.Through || len(holders) > 1)
	})
}

// placeOf returns the field that a write takes its map from, or nil.
func (s *sharingSearch) placeOf(write *timeline.Event) *heap.Loc {
	if write.Through != nil || write.At.Step != access.Elem {
		return write.Through
	}
	for _, operand := range write.Site.Operands(nil) {
		if slices.Contains(s.values[*operand].Targets(), write.At.Parent) {
			return s.readFrom(*operand)
		}
	}
	// A library function that makes the map if there is none writes its field too.
	for _, other := range s.sites[write.Site].events {
		if other.Kind == timeline.Write && other.Inherited.Call == 0 && slices.Contains(s.transitions[write.Site].before.Load(other.At).Targets(), write.At.Parent) {
			return other.At
		}
	}
	return nil
}

// readFrom returns the field that v is loaded from, or that its getter reads, or nil.
func (s *sharingSearch) readFrom(v ssa.Value) *heap.Loc {
	switch v := ssax.Unboxed(v).(type) {
	case *ssa.UnOp:
		if field, ok := v.X.(*ssa.FieldAddr); ok {
			return timeline.NewOperand(s.values[field], nil).Object()
		}
	case *ssa.Call:
		if field, ok := model.MetadataField(ssax.Callee(v.Common())); ok {
			return timeline.NewOperand(s.values[ssax.Operands(v.Common())[0]].Address(access.Meta, field), nil).Object()
		}
	}
	return nil
}

// heirsOf returns the holders that the memory has at a later request or at the end, and not
// yet when the write's statement is over.
func (s *sharingSearch) heirsOf(write SharedWrite) (heirs []Holder) {
	inherit := func(h Holder) {
		isListed := func(other Holder) bool { return other.Place == h.Place }
		if h.reaches(write.At) && h.Holds != write.At.Root.Object() && !slices.ContainsFunc(write.Holders, isListed) && !slices.ContainsFunc(heirs, isListed) &&
			!s.transitions[write.Site].after.Load(h.Place).Meets(h.Holds.Initial()) && !s.isOnOtherBranch(h.Object, write.Site) {
			heirs = append(heirs, h)
		}
	}
	for _, sent := range s.sentHolders(write.At.Root) {
		if sent.reaches(write.At) && s.layout.Leads(write.Site, sent.site) {
			inherit(sent.Holder)
		}
	}
	for _, h := range s.atEnd {
		inherit(h)
	}
	return heirs
}

// isOnOtherBranch reports whether an object is made where no path to or from the site passes.
func (s *sharingSearch) isOnOtherBranch(object *heap.Loc, site ssa.Instruction) bool {
	block := s.madeIn[object.Root]
	return block != nil && block != site.Block() && !s.layout.Leads(block.Instrs[0], site) && !s.layout.Leads(site, block.Instrs[0])
}

// A sentHolder is a holder at the time of a request that stores something.
type sentHolder struct {
	Holder
	site ssa.Instruction
}

// sentHolders returns those that hold memory of root.
func (s *sharingSearch) sentHolders(root *heap.Root) []sentHolder {
	if s.sent == nil {
		s.sent = map[*heap.Root][]sentHolder{}
		isDone := map[ssa.Instruction]bool{} // a call may make many requests
		for _, request := range s.graph.Landmarks {
			if request.Kind == timeline.Request && request.Stores != 0 && !isDone[request.Site] {
				isDone[request.Site] = true
				for _, h := range s.holdersBefore(request.Site) {
					s.sent[h.Holds.Root] = append(s.sent[h.Holds.Root], sentHolder{h, request.Site})
				}
			}
		}
	}
	return s.sent[root]
}
