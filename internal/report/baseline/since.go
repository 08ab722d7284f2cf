package baseline

import (
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/rule"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// A History relates today's files to a copy of an earlier revision. It follows
// renames, and either file may be missing.
type History interface {
	Earlier(file string) string
	Later(file string) string
}

// Since judges today's findings by those of an earlier revision. With both
// texts at hand, it also knows a finding whose function or line was changed.
func Since(earlier, findings []finding.Finding, history History) []Verdict {
	entries := entriesOf(earlier)
	for i, e := range entries {
		entries[i].File = history.Later(e.File)
	}
	m := newBaseline(entries).match(findings)
	c := comparison{history, map[string]map[string]string{}}
	m.pairClosestFirst(func(id identity) identity { return identity{Rule: id.Rule, Check: id.Check, Code: id.Code} }, c.isMoved)
	m.pair(func(id identity) identity { return identity{Rule: id.Rule, Check: id.Check, File: id.File} }, c.isEdited)
	return m.verdicts()
}

type comparison struct {
	history History
	code    map[string]map[string]string // by file and declaration
}

// isMoved reports whether the function has either another name or another file.
func (c comparison) isMoved(before, now entry) bool {
	return (before.File == now.File || before.Function == now.Function) && c.isReplaced(before, now)
}

// isReplaced reports whether the one function has gone and the other has come.
func (c comparison) isReplaced(before, now entry) bool {
	return c.declaration(before.File, before.Function) == "" && c.declaration(c.history.Earlier(now.File), now.Function) == ""
}

// isEdited reports whether a line has given way to one that writes the same. A
// line that still stands was mended, and the other is a new bug.
func (c comparison) isEdited(before, now entry) bool {
	return len(now.Writes) > 0 && slices.Equal(before.Writes, now.Writes) &&
		(before.Function == now.Function || c.isReplaced(before, now)) &&
		!strings.Contains(c.declaration(now.File, now.Function), before.Code)
}

// declaration returns the code of a function, or "" if the file has no such thing.
func (c comparison) declaration(file, name string) string {
	if c.code[file] == nil {
		c.code[file] = map[string]string{}
		content, _ := os.ReadFile(file)
		fset := token.NewFileSet()
		if syntax, err := parser.ParseFile(fset, file, string(content), parser.SkipObjectResolution); err == nil {
			lines := fset.File(syntax.FileStart)
			for declared, node := range rule.Declarations(syntax) {
				c.code[file][declared] += singleSpaced(string(content[lines.Offset(node.Pos()):lines.Offset(node.End())]))
			}
		}
	}
	return c.code[file][name]
}
