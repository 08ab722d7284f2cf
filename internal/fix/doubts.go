package fix

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Doubts are what an edit assumes because the engine cannot show it. An edit without any is safe.
type Doubts []string

// Add records an assumption, as a clause that can follow "assumes".
func (d *Doubts) Add(format string, args ...any) {
	if clause := fmt.Sprintf(format, args...); !slices.Contains(*d, clause) {
		*d = append(*d, clause)
	}
}

// If records an assumption if it is needed.
func (d *Doubts) If(needed bool, format string, args ...any) {
	if needed {
		d.Add(format, args...)
	}
}

// String joins the assumptions.
func (d Doubts) String() string { return strings.Join(d, ", and ") }

// Lines names some lines in an assumption.
func Lines(numbers []int) string {
	var texts []string
	for _, number := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		texts = append(texts, strconv.Itoa(number))
	}
	if len(texts) == 1 {
		return "line " + texts[0]
	}
	return "lines " + strings.Join(texts, ", ")
}
