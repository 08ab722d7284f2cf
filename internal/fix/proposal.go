package fix

import "golang.org/x/tools/go/analysis"

// A Proposal is a remedy in words, with its edits if it has any.
type Proposal struct {
	Remedy  string
	Edits   []analysis.TextEdit
	Assumes string // empty if the edits are safe
}

// Propose returns the draft as a proposal. That has no edits if the draft is void.
func (f *Draft) Propose(remedy, assumes string) Proposal { return Proposal{remedy, f.Edits(), assumes} }

// IsSafe reports whether the proposal has edits, and they assume nothing.
func (p Proposal) IsSafe() bool { return p.Edits != nil && p.Assumes == "" }
