package probe

import "slices"

// A Line is a line of source code.
type Line struct {
	File   string
	Number int
}

// A Kind of fault has the name of the check that is there to find it.
type Kind string

// The kinds.
const (
	CacheWrite  Kind = "cache-write"
	SameBase    Kind = "same-base"
	ShallowBase Kind = "shallow-base"
	LateBase    Kind = "late-base"
	Swapped     Kind = "swapped"
	Erased      Kind = "erased"
)

// A Fault is something that went wrong in a run.
type Fault struct {
	Kind Kind
	// At holds the lines on which a finding accounts for the fault.
	At []Line
	// Subject names what was lost, if anything.
	Subject string
	// Excuse, if set, says why the rules are free to report the fault or not.
	Excuse string
}

// An Outcome is what all runs of one program showed.
type Outcome struct {
	// Shown is what the program has shown of its variables, in all its runs.
	Shown  []string
	Faults []Fault
	// Exhaustive is set if every path ran to its end, so that there are no other faults.
	Exhaustive bool
	// Runs are those in which another writer works on the object too.
	Runs []Run
}

// A Run is what can be seen of a program from outside, for one set of inputs.
type Run struct {
	// Steps are the requests, with what the server has after each, and then the return, with what the caller has.
	Steps []Step
	// Lost are the values that a save was there for and did not store.
	Lost []Value
	// Erased are the values that a reply has overwritten.
	Erased []Value
}

// A Step is an action with its result, and the value of each field afterwards.
type Step struct {
	Action string
	Values map[string]Value
}

// Add records a fault, unless an earlier run had it too.
func (o *Outcome) Add(fault Fault) {
	if !slices.ContainsFunc(o.Faults, func(known Fault) bool {
		return known.Kind == fault.Kind && known.Subject == fault.Subject && known.Excuse == fault.Excuse && slices.Equal(known.At, fault.At)
	}) {
		o.Faults = append(o.Faults, fault)
	}
}
