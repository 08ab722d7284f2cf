package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
)

// Each program passes a bound on the way from a cached object to a write, in the function reaches.
func TestCachedMemoryStaysCachedPastABound(t *testing.T) {
	const many = 150
	for name, source := range map[string]string{
		"alternatives": `func reaches(k int) {
			var n *Node
			switch k {` + numbered(many, "case %d: n = &Node{}") + `default: n = cached() }
			n.Name = "" }`,
		"alternatives of a result": `func pick(k int, given *Node) *Node {
			switch k {` + numbered(many, "case %d: return &Node{}") + `}; return given }
			func reaches(k int) { pick(k, cached()).Name = "" }`,
		"steps of a path": `func deep(n *Node) { n` + strings.Repeat(".Next.All[0]", bound.PathSteps) + `.Name = "" }
			func reaches() { deep(cached()) }`,
		"rounds of a loop": `func reaches(k int) {
			var ` + strings.TrimSuffix(strings.ReplaceAll(numbered(30, "n%d,"), "\n", ""), ",") + ` *Node
			for range k {` + shift(30) + `n29 = cached() }
			n0.Name = "" }`,
		"implementations": `type visitor interface{ visit(*Node) }` + numbered(many, "\ntype v%d struct{}; func (v%[1]d) visit(*Node) {}") + `
			type writer struct{}
			func (writer) visit(n *Node) { n.Name = "" }
			func reaches(all []visitor) { all[0].visit(cached()) }`,
		"new objects": `type box struct{ n *Node }
			type shelf struct {` + numbered(many, "B%d *box") + `}
			func fill(n *Node) *shelf { return &shelf{` + numbered(many, "B%d: &box{n},") + `} }
			func reaches() { fill(cached()).B99.n.Name = "" }
			func spares() { fill(cached()).B99.n = nil }`,
		"stores": `type shelf struct {` + numbered(many, "F%03d *Node") + `Last *Node }
			func fill(s *shelf) {` + numbered(many, "s.F%03d = &Node{}") + `s.Last = cached() }
			func reaches(s *shelf) { fill(s); s.Last.Name = "" }
			func spares(s *shelf) { fill(s); s.F000.Name = "" }`,
		"writes": `type wide struct {` + numbered(4*many, "F%d *Node") + `}
			//aliaslint:cached
			func cachedWide() *wide { return nil }
			func fill(w *wide) {` + numbered(4*many, `w.F%d.Name = ""`) + `}
			func reaches() { w := *cachedWide(); fill(&w) }`,
		"members of a cycle": numbered(many, "func c%d(n *Node, k int) { if k > 0 { c0(n, k) }; next%[1]d(n, k) }") + chainOfCalls(many) + `
			func reaches() { c1(cached(), 1) }`,
	} {
		t.Run(name, func(t *testing.T) { checkOutcome(t, newTestProgram(t, source), []string{"buggy", "reaches"}, "") })
	}
}

// shift moves each variable's value to the one before, so that the last takes n rounds to reach the first.
func shift(n int) (lines string) {
	for i := range n - 1 {
		lines += fmt.Sprintf("n%d = n%d\n", i, i+1)
	}
	return lines
}

func chainOfCalls(n int) (lines string) {
	for i := range n - 1 {
		lines += fmt.Sprintf("func next%d(n *Node, k int) { c%d(n, k) }\n", i, i+1)
	}
	return lines + fmt.Sprintf("func next%d(n *Node, k int) { n.Name = \"\" }\n", n-1)
}

func TestSwitchInALoopRunsEachArmOnceInARound(t *testing.T) {
	p := newTestProgram(t, `type shelf struct {`+numbered(300, "F%d *Node")+`}
		func reaches(s *shelf, kinds []int) {
			for _, kind := range kinds { switch kind {`+numbered(300, "case %d: s.F%[1]d = &Node{}")+`} }
			cached().Name = ""
		}`)
	checkOutcome(t, p, []string{"buggy", "reaches"}, "")
}

func TestSummaryDoesNotGrowWithTheDepthOfCalls(t *testing.T) {
	source := "func level0(n *Node) {}\n"
	for i := 1; i <= 200; i++ {
		source += fmt.Sprintf("func level%d(n *Node) { n.Next = &Node{Next: n.Next}; n.Name = \"\"; level%d(n) }\n", i, i-1)
	}
	p := newTestProgram(t, source)
	p.analyseAll()
	size := func(name string) int {
		s := p.summaryOf(p.pkg.Func(name))
		return len(s.Locs) + len(s.Events) + len(s.Stores)
	}
	if shallow, deep := size("level50"), size("level200"); deep > shallow {
		t.Errorf("the summary has %d entries at depth 50, and %d at depth 200", shallow, deep)
	}
}

func TestCostlyFunctionGoesOnInOutline(t *testing.T) {
	source := `type wide struct {` + numbered(100, "F%d *Node") + `}
		func fill(w *wide) {` + numbered(100, `w.F%d.Name = ""`) + `}
		func rename(n *Node) { n.Name = "" }
		func reaches(w *wide, k int) {
			var ` + strings.TrimSuffix(strings.ReplaceAll(numbered(150, "n%d,"), "\n", ""), ",") + ` *Node
			for range k { fill(w); ` + shift(150) + `n149 = cached() }
			println(n0)
			rename(cached())
		}`
	p := newTestProgram(t, source)
	p.budget = 50_000
	checkOutcome(t, p, []string{"buggy"}, "reaches: it needs more than 50000 steps")

	p = newTestProgram(t, source)
	p.budget, p.detail = 50_000, 20_000
	checkOutcome(t, p, []string{"buggy", "reaches"}, "")
	if widenings := p.analyses[p.pkg.Func("reaches")].account.Widenings; !slices.ContainsFunc(widenings, func(w Widening) bool { return w.Bound == bound.OnSteps }) {
		t.Errorf("no gap for the steps among %v", widenings)
	}
}
