package trace

import "strings"

// A Hop is a statement on the way to an event.
type Hop struct {
	Position
	Function string // the function that the statement is in
	Callee   string // what the statement calls, if anything
	Wiring   []Step // the statements elsewhere that decide what this one does
}

// A Chain is the way from a statement down through calls to the statement that
// does something. Chains are immutable and share their tails, so a caller adds
// one link to the way of its callee, however long that is.
type Chain struct {
	*Hop
	Callback bool // the statement hands over the function that Next is in
	Next     *Chain
}

// Then returns a chain that starts at c's statement and goes on with next.
func (c *Chain) Then(next *Chain) *Chain {
	switch {
	case c == nil:
		return next
	case next == nil:
		return c
	}
	return &Chain{c.Hop, c.Callback, c.Next.Then(next)}
}

// Calls returns how many calls deep the last statement is. Handing over a callback is none.
func (c *Chain) Calls() int {
	n := 0
	for ; c.Next != nil; c = c.Next {
		if !c.Callback {
			n++
		}
	}
	return n
}

// Last returns the statement at the end of the chain.
func (c *Chain) Last() *Chain {
	for c.Next != nil {
		c = c.Next
	}
	return c
}

// InClosure begins the Function of a statement that is in a function literal.
const InClosure = "a closure in "

// Declaration returns the declared function that the statement is in.
func (c *Chain) Declaration() string { return strings.TrimPrefix(c.Function, InClosure) }

// Reaches reports whether a statement is on the chain.
func (c *Chain) Reaches(statement Position) bool {
	return c != nil && (c.Position == statement || c.Next.Reaches(statement))
}

// Steps explains the chain: a step for each call, and note at its end.
func (c *Chain) Steps(note string) []Step {
	var steps []Step
	for ; c.Next != nil; c = c.Next {
		if steps = append(steps, c.Wiring...); c.Callback {
			steps = append(steps, Step{c.Position, c.Next.Function + " runs here"})
		} else {
			steps = append(steps, Step{c.Position, c.Function + " calls " + c.Next.Function})
		}
	}
	return append(append(steps, c.Wiring...), Step{c.Position, note})
}

// Source explains the chain as the origin of a cached object.
func (c *Chain) Source() []Step {
	switch read := c.Last(); {
	case read.Callee != "":
		return c.Steps("read from the cache by " + read.Callee)
	case read.IsRecall():
		return c.Steps(read.Function + " takes it from there")
	}
	return c.Steps("the informer passes its cached object here")
}

// IsRecall reports whether the statement takes an object from where another function has kept it.
func (c *Chain) IsRecall() bool { return c.Callee == "" && len(c.Wiring) > 0 }

// Shared returns the number of calls that both chains begin with.
func (c *Chain) Shared(other *Chain) int {
	n := 0
	for ; c.Next != nil && other.Next != nil && c.Position == other.Position; c, other = c.Next, other.Next {
		n++
	}
	return n
}

// OnLine returns the part of the chain from its first statement on a line, or nil.
func (c *Chain) OnLine(line Position) *Chain {
	for c != nil && !c.SameLine(line) {
		c = c.Next
	}
	return c
}
