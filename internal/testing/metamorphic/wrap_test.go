package metamorphic

import (
	"fmt"
	"go/ast"
	"go/token"
	"math/rand/v2"
	"slices"
	"strings"
)

const unrelatedFlag = "unrelatedFlag"

func wrapBodiesOrPanic(v *variant, _ *rand.Rand, _ int) {
	declareFlags(v)
	for _, d := range v.source.declarations() {
		if canWrap(d) {
			wrap(v, d, `panic("unreachable")`)
		}
	}
}

// wrapBodiesOrReturn leaves out the functions that something may call. Their
// callers would gain a path without the callee's copy or restore, on which a
// new finding is right.
func wrapBodiesOrReturn(v *variant, _ *rand.Rand, _ int) {
	declareFlags(v)
	called := map[*declaration]bool{}
	for _, d := range v.source.declarations() {
		for _, ref := range v.source.references(d) {
			called[ref.target] = true
		}
	}
	for _, d := range v.source.helpers() {
		if !called[d] && canWrap(d) {
			wrap(v, d, returnZeros(v, d))
		}
	}
}

func declareFlags(v *variant) {
	for _, pkg := range v.source.packages {
		f := pkg.mainFile()
		v.additions[f] = fmt.Sprintf("\nvar %s = len(%s.Args) > 0\n", unrelatedFlag, v.importName(f, "os"))
	}
}

// canWrap is false if a := assigns to a parameter or a result, which it would
// hide in a block of its own.
func canWrap(d *declaration) bool {
	fn := d.function()
	if fn == nil || fn.Body == nil {
		return false
	}
	isInSignature := func(target ast.Expr) bool {
		reused := d.info().Uses[target.(*ast.Ident)]
		return reused != nil && reused.Pos() < fn.Body.Pos()
	}
	return !slices.ContainsFunc(fn.Body.List, func(statement ast.Stmt) bool {
		assignment, ok := statement.(*ast.AssignStmt)
		return ok && assignment.Tok == token.DEFINE && slices.ContainsFunc(assignment.Lhs, isInSignature)
	})
}

func wrap(v *variant, d *declaration, otherwise string) {
	body := d.function().Body
	v.edit(d,
		insertion(body.Lbrace+1, invented("\nif "+unrelatedFlag+" {")),
		insertion(body.Rbrace, invented("} else {\n"+otherwise+"\n}\n")))
}

func returnZeros(v *variant, d *declaration) string {
	var code strings.Builder
	var zeros []string
	for result := range d.object().Signature().Results().Variables() {
		zero := fmt.Sprint("zero", len(zeros))
		fmt.Fprintf(&code, "var %s %s\n", zero, v.spell(d.file, result.Type()))
		zeros = append(zeros, zero)
	}
	return code.String() + "return " + strings.Join(zeros, ", ")
}
