package trace

import "strings"

// maxHops keeps facts small where calls nest deeply.
const maxHops = 16

// A Chain is the way from a statement down through calls to the statement that
// does something. Chains are immutable and share their tails.
type Chain struct {
	Position
	Function string // the function that the statement is in
	Callee   string // what the statement calls, if anything
	Callback bool   // the statement hands over the function that Next is in
	Next     *Chain
}

// Then returns a chain that starts at c's statement and goes on with next. Past
// maxHops it leaves out the call just below.
func (c *Chain) Then(next *Chain) *Chain {
	if c == nil {
		return next
	}
	if next.length() >= maxHops {
		next = next.Next
	}
	hop := *c
	hop.Next = c.Next.Then(next)
	return &hop
}

func (c *Chain) length() int {
	n := 0
	for ; c != nil; c = c.Next {
		n++
	}
	return n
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
		if c.Callback {
			steps = append(steps, Step{c.Position, c.Next.Function + " runs here"})
		} else {
			steps = append(steps, Step{c.Position, c.Function + " calls " + c.Next.Function})
		}
	}
	return append(steps, Step{c.Position, note})
}

// Shared returns the number of calls that both chains begin with.
func (c *Chain) Shared(other *Chain) int {
	n := 0
	for ; c.Next != nil && other.Next != nil && c.Position == other.Position; c, other = c.Next, other.Next {
		n++
	}
	return n
}
