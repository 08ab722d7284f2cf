// Package probe connects generated programs with the test: it gives them their
// inputs, tells where they are, and describes what went wrong in them.
package probe

import (
	"math/rand/v2"
	"slices"
)

// A decision is a point at which runs part, after the same inputs so far.
type decision struct {
	options   []*decision
	exhausted bool
}

var (
	// path holds the decisions of the current run, and the one that comes next.
	path   []*decision
	random *rand.Rand
)

// Explore calls run with other inputs each time, and reports whether maxRuns
// were enough for all of them. The order is random, so that a part is a fair sample.
func Explore(maxRuns int, run func()) (exhaustive bool) {
	random = rand.New(rand.NewPCG(0, 0))
	first := &decision{}
	for runs := 0; runs < maxRuns && !first.exhausted; runs++ {
		path = []*decision{first}
		run()
		for _, d := range slices.Backward(path) {
			d.exhausted = !slices.ContainsFunc(d.options, func(option *decision) bool { return !option.exhausted })
		}
	}
	return first.exhausted
}

// Replay calls run with inputs that depend on the seed alone, so that an edited program gets the same.
func Replay(seed uint64, run func()) {
	path, random = nil, rand.New(rand.NewPCG(seed, 0))
	run()
}

// Choose returns an input from 0 up to options. It is no bool, because the engine
// takes two calls of a predicate with the same arguments for one condition.
func Choose(options int) int {
	if path == nil {
		return random.IntN(options)
	}
	d := path[len(path)-1]
	for len(d.options) < options {
		d.options = append(d.options, &decision{})
	}
	choice := random.IntN(options)
	for d.options[choice].exhausted {
		choice = (choice + 1) % options
	}
	path = append(path, d.options[choice])
	return choice
}
