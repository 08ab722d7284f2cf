// Package finding defines what aliaslint reports. Every output format is
// written from these types, and their JSON form is a public contract.
package finding

import "github.com/aliaslint/aliaslint/internal/engine/trace"

// A Finding is one bug, at the statement where the user should act.
type Finding struct {
	Rule    string `json:"rule"`
	Check   string `json:"check"`
	Message string `json:"message"`
	trace.Position
	Function string       `json:"function"`
	Trace    []trace.Step `json:"trace"`
	Fix      Fix          `json:"fix"`
}

// A Fix is the remedy in words, with edits where they are known to be safe.
type Fix struct {
	Message string `json:"message"`
	Edits   []Edit `json:"edits"`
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
