package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// gettersPassedOn is summary.Summary.PassesOn.
func (p *program) gettersPassedOn(fn *ssa.Function) []access.Step {
	var fields []access.Step
	for _, closure := range fn.AnonFuncs {
		fields = append(fields, p.gettersPassedOn(closure)...)
	}
	for call := range ssax.Instructions[*ssa.Call](fn) {
		if field, isGetter := model.MetadataField(ssax.Callee(call.Common())); isGetter && call.Call.IsInvoke() {
			if isCollection(call.Type()) && isPassedOn(call, call.Call.Value, map[ssa.Value]bool{}) {
				fields = append(fields, field)
			}
		} else if inner := p.summaryAt(call.Common()); inner != nil {
			fields = append(fields, inner.PassesOn...)
		}
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

// isPassedOn reports whether a getter's result is stored, boxed, returned, or set on another object than its owner.
func isPassedOn(result, owner ssa.Value, seen map[ssa.Value]bool) bool {
	if seen[result] {
		return false
	}
	seen[result] = true
	return slices.ContainsFunc(*result.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Store, *ssa.MakeInterface, *ssa.Return:
			return true
		case *ssa.Phi, *ssa.Slice, *ssa.ChangeType:
			return isPassedOn(user.(ssa.Value), owner, seen)
		case *ssa.Call:
			if callee := ssax.Callee(user.Common()); callee != nil {
				if _, isSetter := model.MetadataMethod(callee); isSetter {
					return ssax.Operands(user.Common())[0] != owner
				}
			}
			if helper := user.Call.StaticCallee(); helper != nil && len(helper.Params) == len(user.Call.Args) && len(helper.Blocks) > 0 {
				return isPassedOn(helper.Params[slices.Index(user.Call.Args, result)], nil, seen)
			}
			return isCollection(user.Type()) && isPassedOn(user, owner, seen)
		}
		return false
	})
}

func isCollection(t types.Type) bool { return ssax.Is[*types.Map](t) || ssax.Is[*types.Slice](t) }
