// Package source names files, and reads the lines that findings point at.
package source

import (
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
)

const byteOrderMark = "\uFEFF"

// Files reads each file once. Its zero value is ready to use. A file that cannot
// be read counts as empty: a finding is worth printing without its source.
type Files struct {
	lines map[string][]string
}

// Line returns the line that holds at, split at the column. It leaves out the
// line's end and a byte-order mark.
func (f *Files) Line(at trace.Position) (before, after string) {
	lines := f.read(at.File)
	if at.Line < 1 || at.Line > len(lines) {
		return "", ""
	}
	line := strings.TrimRight(lines[at.Line-1], "\r\n")
	split := min(max(at.Column-1, 0), len(line))
	return strings.TrimPrefix(line[:split], byteOrderMark), strings.TrimPrefix(line[split:], byteOrderMark)
}

// UTF16Column converts a column from bytes to UTF-16 code units.
func (f *Files) UTF16Column(at trace.Position) int {
	before, _ := f.Line(at)
	return len(utf16.Encode([]rune(before))) + 1
}

// CharacterColumn converts a column from bytes to Unicode code points.
func (f *Files) CharacterColumn(at trace.Position) int {
	before, _ := f.Line(at)
	return utf8.RuneCountInString(before) + 1
}

// Text returns a whole file.
func (f *Files) Text(file string) string { return strings.Join(f.read(file), "") }

// Position converts a byte offset to a line and column.
func (f *Files) Position(file string, offset int) trace.Position {
	at := trace.Position{File: file, Line: 1}
	for _, line := range f.read(file) {
		if offset < len(line) || !strings.HasSuffix(line, "\n") {
			break
		}
		offset -= len(line)
		at.Line++
	}
	at.Column = offset + 1
	return at
}

func (f *Files) read(file string) []string {
	if f.lines == nil {
		f.lines = map[string][]string{}
	}
	if _, ok := f.lines[file]; !ok {
		content, _ := os.ReadFile(file)
		f.lines[file] = strings.SplitAfter(string(content), "\n")
	}
	return f.lines[file]
}
