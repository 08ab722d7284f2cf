package trace

// A Ref is a chain in a Table: the index of its first hop, plus one. Zero is no chain.
type Ref int32

// A Hop is one statement of a chain, with a Ref in place of the pointer to the rest.
type Hop struct {
	Statement Chain
	Next      Ref
}

// A Table stores chains so that they keep sharing their tails, which gob would
// write out again for each chain. The zero Table is empty.
type Table struct {
	Hops []Hop // each after the rest of its chain

	byContent map[Hop]Ref // so that the table does not depend on which pointers are equal
	byPointer map[*Chain]Ref
}

// Add stores a chain, unless the table has an equal one.
func (t *Table) Add(c *Chain) Ref {
	if ref, ok := t.byPointer[c]; ok || c == nil {
		return ref
	}
	if t.byPointer == nil {
		t.byContent, t.byPointer = map[Hop]Ref{}, map[*Chain]Ref{}
	}
	hop := Hop{*c, t.Add(c.Next)}
	hop.Statement.Next = nil
	ref, ok := t.byContent[hop]
	if !ok {
		t.Hops = append(t.Hops, hop)
		ref = Ref(len(t.Hops))
		t.byContent[hop] = ref
	}
	t.byPointer[c] = ref
	return ref
}

// Chains returns the stored chains, indexed by Ref.
func (t *Table) Chains() []*Chain {
	chains := make([]*Chain, 1, 1+len(t.Hops))
	for _, hop := range t.Hops {
		chain := hop.Statement
		chain.Next = chains[hop.Next]
		chains = append(chains, &chain)
	}
	return chains
}
