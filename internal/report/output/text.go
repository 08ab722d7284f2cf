package output

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// A Style says what text output adds for a person at a terminal. The zero Style
// is the plain, stable form for pipes.
type Style struct {
	ForPeople bool // show the offending lines, and each cause once
	Colour    bool
}

// An ink is the parameter of an ANSI graphic rendition.
type ink string

const (
	bold  ink = "1"
	faint ink = "2"
	red   ink = "31"
	green ink = "32"
)

// paint also escapes s, which may come from the user's code.
func (s Style) paint(with ink, text string) string {
	if !s.Colour {
		return OneLine(text)
	}
	return "\x1b[" + string(with) + "m" + OneLine(text) + "\x1b[0m"
}

// Text writes each finding with its trace and remedy.
func (s Style) Text(w io.Writer, r Report) error {
	out := bufio.NewWriter(w)
	var files source.Files
	items := slices.Collect(slices.Chunk(r.Findings, 1))
	if s.ForPeople {
		items = byCause(r.Findings)
	}
	for i, item := range items {
		f, others := item[0], item[1:]
		if s.ForPeople && i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "%s: %s %s\n", s.paint(bold, r.Position(f.Position)), OneLine(f.Message), s.paint(red, "("+f.Rule+")"))
		if code := s.excerpt(&files, f); s.ForPeople && code != "" {
			fmt.Fprintf(out, "    %s %s\n", s.paint(faint, fmt.Sprintf("%d |", f.Line)), code)
		}
		for _, step := range f.Trace {
			fmt.Fprintf(out, "    %s: %s\n", s.paint(faint, r.Position(step.Position)), OneLine(step.Note))
		}
		if len(others) > 0 {
			fmt.Fprintf(out, "    the same cause is behind %s:\n", Count(len(others), "more statement"))
		}
		for _, other := range others {
			fmt.Fprintf(out, "      %s: %s\n", s.paint(bold, r.Position(other.Position)), s.excerpt(&files, other))
		}
		fmt.Fprintf(out, "    %s %s\n", s.paint(green, "fix:"), OneLine(f.Fix.Labelled()))
	}
	return out.Flush()
}

// excerpt is the offending line, with the part from the finding's column on
// in colour.
func (s Style) excerpt(files *source.Files, f finding.Finding) string {
	before, after := files.Line(f.Position)
	if after == "" {
		return ""
	}
	return OneLine(strings.TrimLeft(before, " \t")) + s.paint(red, after)
}
