package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// statusKinds returns the types whose status the package, or one that it imports, saves by the subresource.
// Generated code does not count: it has such a save for each type with a status.
func (p *program) statusKinds() []string {
	var kinds []string
	for _, pkg := range p.inSight {
		kinds = append(kinds, p.packageFacts[pkg].StatusKinds...)
	}
	for _, fn := range p.funcs {
		if a := p.analyses[fn]; a != nil && a.account != nil && !p.hops.inTest(fn.Pos()) && !p.isGenerated(fn.Pos()) {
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
		compared := fn.comparedBy(condition, &save.Subject, bound.ConditionDepth)
		return len(compared) == 0 || slices.ContainsFunc(compared, field.Overlaps)
	})
}

// comparedBy returns the fields of the object that are given to the comparisons which v is computed from.
func (fn *Function) comparedBy(v ssa.Value, object *timeline.Operand, depth int) (fields []access.Field) {
	instr, ok := v.(ssa.Instruction)
	if !ok || depth == 0 {
		return nil
	}
	compares := slices.ContainsFunc(fn.Landmarks, func(e *timeline.Event) bool { return e.Kind == timeline.Compare && e.Site == instr })
	for _, operand := range instr.Operands(nil) {
		if compares {
			fields = append(fields, fn.fieldsAt(ssax.Unboxed(*operand), object)...)
		} else {
			fields = append(fields, fn.comparedBy(*operand, object, depth-1)...)
		}
	}
	return fields
}
