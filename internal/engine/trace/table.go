package trace

// A Ref is a chain in a Table: the index of its first link, plus one. Zero is no chain.
type Ref int32

// A Link is one element of a chain, with indexes for its pointers and names.
type Link struct {
	File, Function, Callee int32 // in Names
	Line, Column           int32
	Callback               bool
	Next                   Ref
}

// A Table stores chains without repeats: each name once, and each tail once for
// all the chains that end in it. The zero Table is empty.
type Table struct {
	Names []string
	Links []Link // each after the rest of its chain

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
	link := Link{t.name(c.File), t.name(c.Function), t.name(c.Callee), int32(c.Line), int32(c.Column), c.Callback, t.Add(c.Next)}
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

// Chains returns the stored chains, indexed by Ref.
func (t *Table) Chains() []*Chain {
	chains := make([]*Chain, 1, 1+len(t.Links))
	for _, link := range t.Links {
		at := Position{t.Names[link.File], int(link.Line), int(link.Column)}
		chains = append(chains, &Chain{&Hop{at, t.Names[link.Function], t.Names[link.Callee]}, link.Callback, chains[link.Next]})
	}
	return chains
}
