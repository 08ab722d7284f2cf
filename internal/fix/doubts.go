package fix

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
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

// IfOpen records the assumption of an edit whose scene is open, or has an unknown call. The clause says what nothing in it may do.
func (d *Doubts) IfOpen(scene *query.Scene, format string, args ...any) {
	fset := scene.SSA.Prog.Fset
	where := func(pos token.Pos) string {
		return Where(trace.PositionOf(fset, pos), trace.PositionOf(fset, scene.SSA.Pos()))
	}
	switch {
	case scene.Opening != nil:
		d.Add("that nothing, such as %s at %s, %s", scene.Opening.What, where(scene.Opening.At), fmt.Sprintf(format, args...))
	case scene.Unknown.IsValid():
		d.Add("that the call at %s does the same in each round, whatever the object holds", where(scene.Unknown))
	}
}

// IfRuled records the assumption of an edit that changes what the server is sent, where that may not store it as it is.
// Of an open scene, IfOpen says enough.
func (d *Doubts) IfRuled(scene *query.Scene) {
	d.If(scene.Opening == nil && scene.MeetsSchema(), "that the server neither refuses nor alters what is now sent")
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
