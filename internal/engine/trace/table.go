package trace

import "slices"

// A Ref is a chain in a Table: the index of its first link, plus one. Zero is no chain.
type Ref int32

// A Link is one element of a chain, with indexes for its pointers and names.
type Link struct {
	File, Function, Callee int32 // in Names
	Line, Column           int32
	Callback               bool
	Wiring                 int32 // in Wirings, plus one
	Next                   Ref
}

// A Table stores chains without repeats: each name once, and each tail once for
// all the chains that end in it. The zero Table is empty.
type Table struct {
	Names   []string
	Wirings [][]Step
	Links   []Link // each after the rest of its chain

	names     map[string]int32
	byContent map[Link]Ref // so that the table does not depend on which pointers are equal
	byPointer map[*Chain]Ref
}

// Add stores a chain, unless the table has an equal one.
func (t *Table) Add(c *Chain) Ref {
	if ref, ok := t.byPointer[c]; ok || c == nil {
		return ref
	}
	if t.byPointer == nil {
		t.names, t.byContent, t.byPointer = map[string]int32{}, map[Link]Ref{}, map[*Chain]Ref{}
	}
	link := Link{t.name(c.File), t.name(c.Function), t.name(c.Callee), int32(c.Line), int32(c.Column), c.Callback, t.wiring(c.Wiring), t.Add(c.Next)}
	ref, ok := t.byContent[link]
	if !ok {
		t.Links = append(t.Links, link)
		ref = Ref(len(t.Links))
		t.byContent[link] = ref
	}
	t.byPointer[c] = ref
	return ref
}

func (t *Table) name(name string) int32 {
	i, ok := t.names[name]
	if !ok {
		i = int32(len(t.Names))
		t.names[name], t.Names = i, append(t.Names, name)
	}
	return i
}

func (t *Table) wiring(steps []Step) int32 {
	i := slices.IndexFunc(t.Wirings, func(known []Step) bool { return slices.Equal(known, steps) })
	if i < 0 && len(steps) > 0 {
		i, t.Wirings = len(t.Wirings), append(t.Wirings, steps)
	}
	return int32(i + 1)
}

// Chains returns the stored chains, indexed by Ref.
func (t *Table) Chains() []*Chain {
	chains := make([]*Chain, 1, 1+len(t.Links))
	for _, link := range t.Links {
		at := Position{t.Names[link.File], int(link.Line), int(link.Column)}
		hop := &Hop{Position: at, Function: t.Names[link.Function], Callee: t.Names[link.Callee]}
		if link.Wiring != 0 {
			hop.Wiring = t.Wirings[link.Wiring-1]
		}
		chains = append(chains, &Chain{hop, link.Callback, chains[link.Next]})
	}
	return chains
}
