package mergefrom

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
)

// swap exchanges target and base. The reply then goes to the other object.
func (r *repair) swap() string {
	target, fork := r.targetArgument(), r.patch.Fork()
	if target == nil || fork == nil || !fix.Within(r.base, r.call) || r.Stmt(fork.Chain) == nil {
		return ""
	}
	for _, side := range []ast.Expr{target, r.base} {
		if _, ok := r.PlaceOf(side); !ok {
			return ""
		}
	}
	r.doubts.If(r.flow.IsReachableAfter(&r.patch.Subject, r.patch.Event) || r.flow.IsReachableAfter(&r.patch.Base, r.patch.Event),
		"that the reply is wanted in %s, and no longer in %s", r.Text(r.base), r.Text(target))
	r.Replace(target, r.Text(r.base))
	r.Replace(r.base, r.Text(target))
	r.taken = r.Stmt(fork.Chain)
	return fmt.Sprintf("patch %s, with %s as the base", r.Text(r.base), r.Text(target))
}

// snapshotTarget replaces a base that is the desired state by the target as it was.
func (r *repair) snapshotTarget() string {
	target := r.targetArgument()
	if _, ok := r.PlaceOf(r.base); !ok || target == nil || r.patch.Fork() != nil || !fix.Within(r.base, r.call) {
		return ""
	}
	r.doubts.Add("that only what is copied from %s is meant to be stored, whichever version the server has", r.Text(r.base))
	return r.snapshot(target, r.base, r.lost)
}

func (r *repair) targetArgument() ast.Expr {
	if r.base == nil {
		return nil
	}
	if !r.IsDirect(r.patch.Chain) {
		return r.argument(r.call, func(value *heap.Value) bool { return timeline.NewOperand(value, nil).Is(r.patch.Subject) })
	}
	i := slices.IndexFunc(r.call.Args, func(arg ast.Expr) bool { return types.Identical(r.TypeOf(arg), r.TypeOf(r.base)) })
	if i < 0 {
		return nil
	}
	return r.call.Args[i]
}
