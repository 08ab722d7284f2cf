package rewrite

import (
	"go/format"
	"slices"

	"github.com/aymanbagabas/go-udiff"
)

// tidy formats edited code. If the original was not formatted, it takes only
// those of gofmt's changes that meet a line which the fixes wrote.
func tidy(original, edited string) string {
	formatted := gofmt(edited)
	if gofmt(original) == original {
		return formatted
	}
	written := udiff.Lines(edited, original)
	changes := slices.DeleteFunc(udiff.Lines(edited, formatted), func(change udiff.Edit) bool {
		return !slices.ContainsFunc(written, func(lines udiff.Edit) bool { return lines.Start < change.End && change.Start < lines.End })
	})
	// A line diff may split one change in two, and half of it is not the same program.
	if partly, err := udiff.Apply(edited, changes); err == nil && gofmt(partly) == formatted {
		return partly
	}
	return edited
}

// gofmt leaves code that does not parse as it is.
func gofmt(code string) string {
	formatted, err := format.Source([]byte(code))
	if err != nil {
		return code
	}
	return string(formatted)
}
