package fix

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// Failure returns a statement that makes the function around node fail with err,
// or "" if its last result is no error.
func (f *Draft) Failure(node ast.Node, err string) string {
	var results *types.Tuple
	if closure := Enclosing[*ast.FuncLit](f.Decl, node); closure != nil {
		results = f.TypeOf(closure).(*types.Signature).Results()
	} else if fn, ok := f.Root.(*ast.FuncDecl); ok {
		results = f.TypeOf(fn.Name).(*types.Signature).Results()
	}
	if results.Len() == 0 || !ssax.IsError(results.At(results.Len()-1).Type()) {
		return ""
	}
	var values []string
	for i := range results.Len() - 1 {
		values = append(values, f.zero(results.At(i).Type(), node))
	}
	return "return " + strings.Join(append(values, err), ", ")
}

func (f *Draft) zero(t types.Type, at ast.Node) string {
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return "*new(" + f.Type(t, at) + ")"
	}
	switch under := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return f.Type(t, at) + "{}"
	case *types.Basic:
		switch {
		case under.Info()&types.IsString != 0:
			return `""`
		case under.Info()&types.IsBoolean != 0:
			return "false"
		case under.Info()&types.IsNumeric != 0:
			return "0"
		}
	}
	return "nil"
}
