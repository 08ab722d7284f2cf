package differential

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

// A remark is a disagreement between the runs and the analysis.
type remark struct {
	at   probe.Line
	text string
}

// failOn fails the test if there are remarks, and prints the program with them.
func (tr trial) failOn(t *testing.T, remarks []remark) {
	t.Helper()
	if len(remarks) == 0 {
		return
	}
	var listings strings.Builder
	for _, file := range tr.files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		listings.WriteString(listing(file, string(source), remarks))
	}
	t.Errorf("-seed %s -programs 1:\n%s", strings.TrimPrefix(tr.name, "P"), &listings)
}

var withoutMarks = strings.NewReplacer("world.Begin(); ", "", "; world.End()", "")

func listing(file, source string, remarks []remark) string {
	var text strings.Builder
	lines, depth := slices.Collect(strings.Lines(source)), 0
	for i := slices.Index(lines, endOfHeader) + 1; i < len(lines); i++ {
		code := withoutMarks.Replace(strings.TrimSpace(lines[i]))
		if strings.HasPrefix(code, "}") {
			depth--
		}
		text.WriteString(strings.Repeat("\t", depth) + code)
		if strings.HasSuffix(code, "{") {
			depth++
		}
		for _, r := range remarks {
			if r.at == (probe.Line{File: file, Number: i + 1}) {
				fmt.Fprint(&text, " // ", r.text)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}
