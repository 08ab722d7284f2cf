package cond_test

import (
	"go/token"
	"slices"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/testing/snippet"
)

// memory answers as an interpreter would that has seen writes between any two reads, or none.
type memory struct {
	cond.Memory
	changes bool
}

func (m memory) Changes(_, _ ssa.Instruction) bool { return m.changes }

// branches returns the table of the function f, and the literal of each of its branches.
func branches(t *testing.T, source string, m memory) (*cond.Table, []cond.Literal) {
	t.Helper()
	fn := snippet.SSA(t, "package p\ntype T struct{ On bool }\nfunc work()\n"+source).Func("f")
	table := cond.NewTable(fn, m)
	var literals []cond.Literal
	for branch := range ssax.Instructions[*ssa.If](fn) {
		literals = append(literals, table.Of(branch.Cond))
	}
	return table, literals
}

func TestSetIsAConjunction(t *testing.T) {
	both := cond.All(cond.Failed, cond.Signals.Not())
	if !both.Implies(cond.All(cond.Failed)) || cond.All(cond.Failed).Implies(both) {
		t.Error("a set implies its parts, and not the reverse")
	}
	if !both.And(cond.Signals).Impossible() || !both.Refutes(cond.All(cond.Signals)) {
		t.Error("a literal and its negation are possible together")
	}
	if got := both.Or(cond.All(cond.Failed, cond.Signals)); !slices.Equal(got, cond.All(cond.Failed)) {
		t.Errorf("either of two sets gives %v, want what both say", got)
	}
	if got := both.And(cond.None, cond.Always); !slices.Equal(got, both) {
		t.Errorf("no condition adds something: %v", got)
	}
}

func TestSpellingsOfOneTestAreOneCondition(t *testing.T) {
	table, l := branches(t, `func f(n int) { if n > 0 { work() }; if n >= 1 { work() }; if n <= 0 { work() }; if n > 1 { work() } }`, memory{})
	if l[0] != l[1] || l[0] != l[2].Not() || l[0].Positive() == l[3].Positive() {
		t.Errorf("n > 0, n >= 1, n <= 0 and n > 1 are %v", l)
	}
	i, isQuestion := l[0].Question()
	if want := (cond.Question{Param: 0, Test: cond.Test{Op: token.LSS, Constant: "1"}}); !isQuestion || table.Questions()[i] != want {
		t.Errorf("a caller is asked %v, want %v", table.Questions(), want)
	}
}

func TestConditionEndsWhenItsFieldIsWritten(t *testing.T) {
	const twice = `func f(x *T) { if x.On { work() }; if x.On { work() } }`
	if _, l := branches(t, twice, memory{changes: false}); l[0] != l[1] {
		t.Error("two reads of unchanged memory are different conditions")
	}
	if _, l := branches(t, twice, memory{changes: true}); l[0] == l[1] {
		t.Error("a condition outlasts a write by a callee")
	}
}

func TestConditionBelongsToItsValue(t *testing.T) {
	if _, l := branches(t, `func f(x, y *T) { if x.On { work() }; if y.On { work() } }`, memory{}); l[0] == l[1] || l[0].Portable() {
		t.Errorf("the fields of two objects give %v, want two private conditions", l)
	}
}
