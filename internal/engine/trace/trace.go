// Package trace names places in source code in a form that survives a trip
// through analysis facts and the disk cache, where a token.Pos means nothing.
package trace

import (
	"cmp"
	"go/token"
	"strings"
)

// A Position is a 1-based line and byte column in a file.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// PositionOf ignores //line directives, so that the result can be turned back
// into pos.
func PositionOf(fset *token.FileSet, pos token.Pos) Position {
	p := fset.PositionFor(pos, false)
	return Position{File: p.Filename, Line: p.Line, Column: p.Column}
}

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// A Step is one line of the explanation under a finding.
type Step struct {
	Position
	Note string `json:"note"`
}

// InTest reports whether the position is in a test file.
func (p Position) InTest() bool { return strings.HasSuffix(p.File, "_test.go") }

// SameLine reports whether two positions are on one line.
func (p Position) SameLine(q Position) bool { return p.Line == q.Line && p.File == q.File }
