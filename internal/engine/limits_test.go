package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/testing/snippet"
)

// withBug declares a cache, and a function that the rules must see whatever becomes of its neighbours.
const withBug = `package p

type Node struct {
	Name string
	Next *Node
	All  []*Node
}

func (n *Node) DeepCopy() *Node { return nil }

//aliaslint:cached
func cached() *Node { return nil }

func buggy() { cached().Name = "" }
`

func newTestProgram(t *testing.T, source string) *program {
	t.Helper()
	return newProgram(snippet.Pass(t, withBug+source), &Package{})
}

func checkOutcome(t *testing.T, p *program, wantFlows []string, wantSkipped string) {
	t.Helper()
	p.analyseAll()
	var flows []string
	for _, fn := range p.result.Functions {
		if slices.ContainsFunc(fn.Events, func(e *timeline.Event) bool { return e.CacheTarget() != nil }) {
			flows = append(flows, fn.SSA.Name())
		}
	}
	if !slices.Equal(flows, wantFlows) {
		t.Errorf("the rules get %v, want %v", flows, wantFlows)
	}
	var skipped []string
	for _, s := range p.result.Skipped {
		skipped = append(skipped, s.Function+": "+s.Reason)
	}
	if got := strings.Join(skipped, "\n"); !strings.HasPrefix(got, wantSkipped) || len(skipped) != min(1, len(wantSkipped)) {
		t.Errorf("skipped %q, want %q", got, wantSkipped)
	}
}

func TestFunctionPastALimitIsNamed(t *testing.T) {
	for limit, body := range map[string]string{
		fmt.Sprint(bound.Instructions, " instructions"):  strings.Repeat("n.Next.Next.Name = \"\"\n", 50_000),
		fmt.Sprint(bound.Blocks, " basic blocks"):        strings.Repeat("if n == nil { println() }\n", bound.Blocks/2+1),
		fmt.Sprint(bound.EventPairs, " pairs of events"): strings.Repeat("n.DeepCopy()\n", 5_000),
		fmt.Sprint(bound.CacheWrites, " reports"):        strings.Repeat("cached().Name = \"\"\n", bound.CacheWrites+1),
	} {
		t.Run(limit, func(t *testing.T) {
			p := newTestProgram(t, "func large(n *Node) {\n"+body+"}\nfunc caller() { large(nil); cached().Next = nil }")
			checkOutcome(t, p, []string{"buggy", "caller"}, "large: it needs more than "+limit)
		})
	}
}

func TestPanicCostsOneFunction(t *testing.T) {
	p := newTestProgram(t, "func damaged() { cached().Name = \"\" }\nfunc caller() { damaged(); cached().Next = nil }")
	p.pkg.Func("damaged").Blocks[0].Instrs = nil
	checkOutcome(t, p, []string{"buggy", "caller"}, "damaged: internal error: ")
}

func TestRecursionEnds(t *testing.T) {
	p := newTestProgram(t, `
func even(n *Node) *Node { for _, child := range n.All { n.Next = odd(child) }; return n.Next }
func odd(n *Node) *Node { n.Name = ""; return even(n.Next) }
func caller() { even(cached()) }`)
	checkOutcome(t, p, []string{"buggy", "caller"}, "")
}

func TestClosureThatCallsItselfEnds(t *testing.T) {
	p := newTestProgram(t, `
func walk(root *Node) {
	var visit func(*Node)
	visit = func(n *Node) {
		n.Name = ""
		switch len(n.All) {
		`+numbered(20, "case %d: visit(n.All[%[1]d])")+`}
	}
	visit(root)
}
func caller() { walk(cached()) }`)
	p.budget = 10_000
	checkOutcome(t, p, []string{"buggy", "caller"}, "")
}

func TestLoopThatNestsAValueInItselfEnds(t *testing.T) {
	p := newTestProgram(t, `
type pair struct{ left, right any }

func grow(n *Node, tree *any) {
	for range n.All {
		*tree = pair{*tree, *tree}
	}
}`)
	p.budget = 10_000
	checkOutcome(t, p, []string{"buggy"}, "")
}

// numbered repeats a line, with 0 to n-1 for its verbs.
func numbered(n int, line string) string {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintf(&lines, line+"\n", i)
	}
	return lines.String()
}

func TestSameAlternativesAreJoinedOnce(t *testing.T) {
	p := newTestProgram(t, `
type wide struct {`+numbered(100, "F%d any")+`}

func spread(into *wide, a, b *any, n int) {
	chosen := *a
	if n > 0 { chosen = *b }
	`+numbered(100, "into.F%d = chosen")+`
}
func caller(into *wide, x, y wide, n int) {
	`+numbered(100, "x.F%d = n")+`
	var a, b any = x, y
	spread(into, &a, &b, n)
}`)
	p.budget = 30_000
	checkOutcome(t, p, []string{"buggy"}, "")
}

func TestFieldsPastTheBoundOfASummaryKeepWhatTheyHold(t *testing.T) {
	p := newTestProgram(t, `
type wide struct {
	Kept *Node
	`+numbered(1100, "F%04d *Node")+`
}

func (w *wide) DeepCopy() *wide { return nil }

//aliaslint:cached
func cachedWide() *wide { return nil }

func renewed(w wide, n *Node) wide {
	`+numbered(1100, "w.F%04d = n")+`
	return w
}
func writesRenewed() { renewed(*cachedWide(), &Node{}).F1099.Name = "" }
func writesKept() { renewed(*cachedWide(), &Node{}).Kept.Name = "" }`)
	checkOutcome(t, p, []string{"buggy", "writesKept"}, "")
}
