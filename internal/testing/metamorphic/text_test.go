package metamorphic

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

// An origin is the lines of a fixture file that some code stands for: one for
// code that was copied, and all of a moved statement for its call.
type origin struct{ first, last int }

func (o origin) holds(line int) bool { return o.first <= line && line <= o.last }

// A text is rewritten code that knows the origin of each byte.
type text struct {
	code    []byte
	origins []origin
}

func (o origin) text(code string) text {
	return text{[]byte(code), slices.Repeat([]origin{o}, len(code))}
}

// invented is code that stands for no line, so no finding may stand on it.
func invented(code string) text { return origin{}.text(code) }

func join(texts ...text) text {
	var joined text
	for _, t := range texts {
		joined.code = append(joined.code, t.code...)
		joined.origins = append(joined.origins, t.origins...)
	}
	return joined
}

type edit struct {
	start, end token.Pos
	with       text
}

func insertion(at token.Pos, with text) edit { return edit{at, at, with} }

func (f *file) replacement(node ast.Node, code string) edit {
	return edit{node.Pos(), node.End(), f.originOf(node).text(code)}
}

func (f *file) originOf(node ast.Node) origin {
	return origin{f.lines.Line(node.Pos()), f.lines.Line(node.End())}
}

// excerpt copies a part of f, with those of the edits that lie in it.
func (f *file) excerpt(start, end token.Pos, edits []edit) text {
	var parts []text
	for _, e := range slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int { return cmp.Compare(a.start, b.start) }) {
		if start <= e.start && e.end <= end {
			parts = append(parts, f.verbatim(start, e.start), e.with)
			start = e.end
		}
	}
	return join(append(parts, f.verbatim(start, end))...)
}

func (f *file) verbatim(start, end token.Pos) text {
	copied := text{code: f.content[f.lines.Offset(start):f.lines.Offset(end)]}
	line := f.lines.Line(start)
	for _, b := range copied.code {
		copied.origins = append(copied.origins, origin{line, line})
		if b == '\n' {
			line++
		}
	}
	return copied
}
