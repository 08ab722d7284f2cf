package cond

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// A Question is a condition that only depends on what a function is given. The
// function's summary lists it, and each call puts it in the caller's own terms.
type Question struct {
	Param int
	Test  Test // the zero Test asks whether the parameter is true, or not nil
	// Object, if not zero, makes it another question: whether that object is being deleted.
	Object Object
}

// A Test compares a value with a constant, by == or by <, or its dynamic type with a named one.
type Test struct {
	Op       token.Token // EQL, LSS or TYPE
	Constant string      // as constant.Value.ExactString or typeTest spells it
}

// An Object is the engine's number for an API object. Zero is an unknown one.
type Object int32

// Questions returns what the function's portable literals ask, in their order.
func (t *Table) Questions() []Question { return t.questions }

// ask returns the literal of a question, unless the function has too many.
func (t *Table) ask(q Question) (Literal, bool) {
	i := slices.Index(t.questions, q)
	if i < 0 && len(t.questions) < bound.SharedConditions {
		i, t.questions = len(t.questions), append(t.questions, q)
	}
	return firstQuestion + Literal(2*i), i >= 0
}

func (t *Table) askOf(v ssa.Value, test Test) (Literal, bool) {
	if param, ok := ssax.Given(v); ok && (ssax.Loaded(v) == nil || t.steady(ssax.Loaded(v))) {
		return t.ask(Question{Param: param, Test: test})
	}
	return 0, false
}

// Tested returns the literal that says v passes the test.
func (t *Table) Tested(v ssa.Value, test Test, at ssa.Instruction) Literal {
	if test == (Test{}) {
		return t.Of(v)
	}
	v = ssax.Stored(v)
	if test.Op == token.TYPE {
		v = ssax.Reboxed(v)
		if own, ok := typeTest(boxedType(v)); ok {
			return Always.When(own == test)
		}
	} else if c, ok := v.(*ssa.Const); ok {
		if passes, ok := test.apply(c.Value); ok {
			return Always.When(passes)
		}
	}
	if l, ok := t.askOf(v, test); ok {
		return l
	}
	return t.named(fmt.Sprint(t.text(v, bound.ConditionDepth), test.Op, test.Constant), at)
}

// typeTest returns the test for t, if that is a named type or a pointer to one, and neither generic nor an interface.
func typeTest(t types.Type) (Test, bool) {
	stars := ""
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t, stars = pointer.Elem(), "*"
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.TypeArgs().Len() > 0 || types.IsInterface(named) {
		return Test{}, false
	}
	return Test{token.TYPE, stars + named.String()}, true
}

// boxedType returns the type of what an interface has been made from, or else its own.
func boxedType(v ssa.Value) types.Type {
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return v.X.Type()
	case *ssa.ChangeInterface:
		return boxedType(v.X)
	}
	return v.Type()
}

func (test Test) apply(v constant.Value) (passes, ok bool) {
	switch {
	case v == nil:
		return false, false
	case test.Op == token.EQL:
		return v.ExactString() == test.Constant, true
	}
	limit := constant.MakeFromLiteral(test.Constant, token.INT, 0)
	if v.Kind() != constant.Int || limit.Kind() != constant.Int {
		return false, false
	}
	return constant.Compare(v, token.LSS, limit), true
}

// testOf reads x == c, x < c and their like as a Test, which passes exactly if the
// comparison has the given truth. So x > 0, x >= 1 and !(x <= 0) are one condition.
func testOf(op token.Token, c constant.Value) (test Test, truth, ok bool) {
	switch {
	case op == token.EQL || op == token.NEQ:
		return Test{token.EQL, c.ExactString()}, op == token.EQL, true
	case c.Kind() != constant.Int:
	case op == token.LSS || op == token.GEQ:
		return Test{token.LSS, c.ExactString()}, op == token.LSS, true
	case op == token.LEQ || op == token.GTR:
		next := constant.BinaryOp(c, token.ADD, constant.MakeInt64(1))
		return Test{token.LSS, next.ExactString()}, op == token.LEQ, true
	}
	return Test{}, false, false
}
