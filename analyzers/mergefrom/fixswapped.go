package mergefrom

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/fix"
)

// swap exchanges target and base. The reply then goes to the other object, so
// nothing may look at either of them afterwards.
func (r repair) swap() string {
	target := r.targetArgument()
	if target == nil || r.patch.Fork() == nil || !fix.Within(r.base, r.call) {
		return ""
	}
	for _, side := range []ast.Expr{target, r.base} {
		if place, ok := r.PlaceOf(side); !ok || r.Outlives(place, r.call) {
			return ""
		}
	}
	r.Replace(target, r.Text(r.base))
	r.Replace(r.base, r.Text(target))
	return fmt.Sprintf("patch %s, with %s as the base", r.Text(r.base), r.Text(target))
}

// snapshotTarget replaces a base that is the desired state by the target as it was.
func (r repair) snapshotTarget() string {
	target := r.targetArgument()
	place, ok := r.PlaceOf(r.base)
	if !ok || target == nil || r.patch.Fork() != nil || len(r.Uses(place)) < 3 || !fix.Within(r.base, r.call) {
		return ""
	}
	return r.snapshot(target, r.base, r.lost)
}

func (r repair) targetArgument() ast.Expr {
	if r.base == nil || !r.IsDirect(r.patch.Chain) {
		return nil
	}
	i := slices.IndexFunc(r.call.Args, func(arg ast.Expr) bool { return types.Identical(r.TypeOf(arg), r.TypeOf(r.base)) })
	if i < 0 {
		return nil
	}
	return r.call.Args[i]
}
