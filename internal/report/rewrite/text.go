package rewrite

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

const byteOrderMark = "\uFEFF"

// A text is a Go file as it was saved, and in the plain form that edits and
// gofmt are written for: LF line ends and no byte-order mark.
type text struct {
	saved, plain string
}

func newText(saved string) text {
	return text{saved: saved, plain: toLF(strings.TrimPrefix(saved, byteOrderMark))}
}

func toLF(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

// plainOffset converts an offset in the saved form. The middle of a CRLF counts
// as its start.
func (t text) plainOffset(saved int) int {
	offset := len(newText(t.saved[:saved]).plain)
	if strings.HasSuffix(t.saved[:saved], "\r") && strings.HasPrefix(t.saved[saved:], "\n") {
		offset--
	}
	return offset
}

// save turns an edited plain form into the file to write.
func (t text) save(edited string) string {
	body, marked := strings.CutPrefix(t.saved, byteOrderMark)
	var out strings.Builder
	if marked {
		out.WriteString(byteOrderMark)
	}
	lineEnd := "\n"
	if 2*strings.Count(body, "\r\n") > strings.Count(body, "\n") {
		lineEnd = "\r\n"
	}

	// Untouched lines are copied, as a file may mix both kinds of line end.
	lines := strings.SplitAfter(body, "\n")
	lineAt := func(offset int) int { return strings.Count(t.plain[:offset], "\n") }
	next := 0
	for _, edit := range udiff.Lines(t.plain, edited) {
		out.WriteString(strings.Join(lines[next:lineAt(edit.Start)], ""))
		out.WriteString(strings.ReplaceAll(edit.New, "\n", lineEnd))
		if edit.End == len(t.plain) {
			return out.String()
		}
		next = lineAt(edit.End)
	}
	return out.String() + strings.Join(lines[next:], "")
}
