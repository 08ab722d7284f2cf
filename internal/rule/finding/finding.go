// Package finding defines what aliaslint reports. Every output format is
// written from these types, and their JSON form is a public contract.
package finding

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
)

// A Finding is one bug, at the statement where the user should act.
type Finding struct {
	Rule    string `json:"rule"`
	Check   string `json:"check"`
	Message string `json:"message"`
	trace.Position
	Function string       `json:"function"`
	Trace    []trace.Step `json:"trace"`
	Fix      Fix          `json:"fix"`
	// Cause is shared by the findings that one repair ends.
	Cause string `json:"cause"`
	// Writes are those that the finding is about, sorted by field.
	Writes []Write `json:"-"`
	// EndColumn is just past the finding's code on its line.
	EndColumn int `json:"-"`
	// Exposure is set for a safe edit.
	Exposure Exposure `json:"-"`
}

// An Exposure is how other packages could have a part in what an edit changes.
type Exposure struct {
	Names    []string // of the functions that lead to the edit
	Meddling []string // the entries of an engine.Contribution's Meddles that would reach them
	Kind     string   // of which the edit stores less, as a Contribution's Kinds spells it
}

// A Write is a change to a field, such as Status.Phase or Labels[app].
type Write struct {
	Field string
	At    trace.Position
}

// Passes reports whether the finding, or a step of its trace, is on a line.
func (f Finding) Passes(line trace.Position) bool {
	return f.SameLine(line) || slices.ContainsFunc(f.Trace, func(step trace.Step) bool { return step.SameLine(line) })
}

// WithFiles returns a copy in which each file is renamed, and no list is nil.
func (f Finding) WithFiles(rename func(string) string) Finding {
	f.File = rename(f.File)
	f.Trace = append([]trace.Step{}, f.Trace...)
	for i, step := range f.Trace {
		f.Trace[i].File = rename(step.File)
	}
	f.Writes = slices.Clone(f.Writes)
	for i, write := range f.Writes {
		f.Writes[i].At.File = rename(write.At.File)
	}
	for _, edits := range []*[]Edit{&f.Fix.Edits, &f.Fix.UnsafeEdits} {
		*edits = append([]Edit{}, *edits...)
		for i, edit := range *edits {
			(*edits)[i].File = rename(edit.File)
		}
	}
	return f
}

// A Fix is the remedy in words, with edits of at most one kind.
type Fix struct {
	Message string `json:"message"`
	// Edits are safe: they end the bug and change nothing else.
	Edits []Edit `json:"edits"`
	// UnsafeEdits are the likely repair, and are right if Assumes holds.
	UnsafeEdits []Edit `json:"unsafeEdits"`
	Assumes     string `json:"assumes"`
}

// AnyEdits returns the edits of whichever kind the fix has.
func (f Fix) AnyEdits() []Edit { return slices.Concat(f.Edits, f.UnsafeEdits) }

// IsUnsafe reports whether the fix has edits that rest on an assumption.
func (f Fix) IsUnsafe() bool { return len(f.UnsafeEdits) > 0 }

// Labelled returns the remedy, followed by the kind of its edits if it has any.
func (f Fix) Labelled() string {
	switch {
	case f.IsUnsafe():
		return f.Message + " [unsafe edit: assumes " + f.Assumes + "]"
	case len(f.Edits) > 0:
		return f.Message + " [safe edit]"
	}
	return f.Message
}

// An Edit replaces the bytes from Start up to End with Text.
type Edit struct {
	File  string `json:"file"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// A Failure names a package that could not be analysed in full.
type Failure struct {
	Package string `json:"package"`
	Message string `json:"message"`
	File    string `json:"-"` // of a skipped function
}

// Incomplete is the check name of a diagnostic that names a function which the
// engine had to skip.
const Incomplete = "incomplete"

// UnusedIgnore is the check name under which every rule reports the
// //aliaslint:ignore directives that name it and silence nothing.
const UnusedIgnore = "unused-ignore"

// A Gap is a place where a cached object or a pending change goes out of sight.
type Gap struct {
	trace.Position
	Reason string `json:"reason"`
	Note   string `json:"note"`
}

// A Remark is one line of the answer to -why.
type Remark struct {
	Line  trace.Position // that was asked about
	Topic Topic
	trace.Step

	Function string // whose analysis it is from, for all topics but a rule's
	InCaller bool   // the line is in a callee of that function
	Rule     string
	Excuse   string
}

// A Topic is what a remark is about.
type Topic uint8

// The topics, in the order in which they are printed.
const (
	Analysed   Topic = iota // the line's package was analysed, or the function was
	Origin                  // where an object comes from
	Effect                  // what happens on the line
	OutOfSight              // a gap
	Excused                 // a candidate of a rule
	Ignored                 // a finding that a directive silences
)
