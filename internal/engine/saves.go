package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// statusKinds returns the types whose status the package, or one that it imports, saves by the subresource.
func (p *program) statusKinds() []string {
	var kinds []string
	for _, pkg := range p.inSight {
		kinds = append(kinds, p.packageFacts[pkg].StatusKinds...)
	}
	for _, fn := range p.funcs {
		if a := p.analyses[fn]; a != nil && a.account != nil && !p.hops.inTest(fn.Pos()) {
			for _, save := range a.account.Landmarks {
				if object := save.Subject.Object(); save.Stores == access.Status && object != nil && object.Type != nil {
					kinds = append(kinds, model.KindName(object.Type))
				}
			}
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// StatusSaves returns a test for the types whose status the package, or one below it, saves by the subresource.
func (p *Package) StatusSaves() func(types.Type) bool {
	kinds := p.program.statusKinds()
	return func(t types.Type) bool { return slices.Contains(kinds, model.KindName(t)) }
}

// IsBlindTo reports whether a save is made only if a comparison finds a difference in
// other fields of its object, so that a change of this field alone does not lead to it.
func (fn *Function) IsBlindTo(save *timeline.Event, change *timeline.Event, field access.Field) bool {
	conditions := slices.DeleteFunc(fn.deciding(save.Site.Block()), func(condition ssa.Value) bool {
		test, ok := condition.(ssa.Instruction)
		return !ok || !fn.Layout.Leads(change.Site, test)
	})
	return len(conditions) > 0 && !slices.ContainsFunc(conditions, func(condition ssa.Value) bool {
		return !fn.comesOfComparison(condition, bound.ConditionDepth) ||
			!fn.looksAt(condition, &save.Subject, func(access.Field) bool { return true }, bound.ConditionDepth) ||
			fn.looksAt(condition, &save.Subject, field.Overlaps, bound.ConditionDepth)
	})
}

func (fn *Function) comesOfComparison(v ssa.Value, depth int) bool {
	instr, ok := v.(ssa.Instruction)
	return ok && depth > 0 && (slices.ContainsFunc(fn.Landmarks, func(e *timeline.Event) bool { return e.Kind == timeline.Compare && e.Site == instr }) ||
		slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { return fn.comesOfComparison(*operand, depth-1) }))
}
