package heap

import "slices"

const fanOut = 8

type entry struct {
	object *Loc
	value  *Value
}

// A shelf maps the slots of a Space to their entries. It is an immutable tree of
// three levels, so a store copies little and a merge skips what two states share.
type (
	shelf []*book
	book  [2 * fanOut]*page
	page  [fanOut]entry
)

const slotsOfBook = 2 * fanOut * fanOut

var (
	emptyBook book
	emptyPage page
)

func (s shelf) book(i int) *book {
	if i < len(s) && s[i] != nil {
		return s[i]
	}
	return &emptyBook
}

func (b *book) page(i int) *page {
	if b[i] != nil {
		return b[i]
	}
	return &emptyPage
}

func (s shelf) at(slot int) entry {
	return s.book(slot / slotsOfBook).page(slot % slotsOfBook / fanOut)[slot%fanOut]
}

func (s shelf) with(slot int, e entry) shelf {
	i, j := slot/slotsOfBook, slot%slotsOfBook/fanOut
	b, p := *s.book(i), *s.book(i).page(j)
	p[slot%fanOut], b[j] = e, &p
	changed := make(shelf, max(len(s), i+1))
	copy(changed, s)
	changed[i] = &b
	return changed
}

func (s shelf) entries(yield func(entry) bool) {
	for i := range s {
		for _, p := range s.book(i) {
			if p != nil && slices.ContainsFunc(p[:], func(e entry) bool { return e.object != nil && !yield(e) }) {
				return
			}
		}
	}
}

// merge combines the entries that differ, and reports whether that changes s.
func (s shelf) merge(t shelf, combine func(a, b entry) entry) (merged shelf, changed bool) {
	merged = make(shelf, max(len(s), len(t)))
	for i := range merged {
		if merged[i] = s.book(i).merge(t.book(i), combine); merged[i] != s.book(i) {
			changed = true
		}
	}
	return merged, changed
}

func (b *book) merge(other *book, combine func(a, b entry) entry) *book {
	merged := b
	for i := 0; i < len(b) && b != other; i++ {
		if b[i] == other[i] {
			continue
		}
		p := *b.page(i)
		for j, e := range other.page(i) {
			if p[j] != e {
				p[j] = combine(p[j], e)
			}
		}
		if p != *b.page(i) {
			if merged == b {
				merged = new(*b)
			}
			merged[i] = new(p)
		}
	}
	return merged
}
