package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// A Style says what text output adds for a person at a terminal. The zero Style
// is the plain, stable form for pipes.
type Style struct {
	Excerpts bool
	Colour   bool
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
	for i, f := range r.Findings {
		if s.Excerpts && i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "%s: %s %s\n", s.paint(bold, r.Position(f.Position)), OneLine(f.Message), s.paint(red, "("+f.Rule+")"))
		if s.Excerpts {
			fmt.Fprint(out, s.excerpt(&files, f))
		}
		for _, step := range f.Trace {
			fmt.Fprintf(out, "    %s: %s\n", s.paint(faint, r.Position(step.Position)), OneLine(step.Note))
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
	gutter := s.paint(faint, fmt.Sprintf("%d |", f.Line))
	return fmt.Sprintf("    %s %s%s\n", gutter, OneLine(strings.TrimLeft(before, " \t")), s.paint(red, after))
}
