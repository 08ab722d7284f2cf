package query

import (
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

var word = regexp.MustCompile(`\w+`)

// ReadsAsStored reports whether fn may read a field of an object of type t that it has not filled in itself.
func (g *CallGraph) ReadsAsStored(fn *ssa.Function, t types.Type, field access.Field) bool {
	if declared, _ := fn.Object().(*types.Func); model.IsCopier(declared) {
		return false
	}
	return spellsOut(fn, field) || g.handsOn(fn, t) || g.readsUnfilled(fn, t, field)
}

// spellsOut reports whether the texts of fn name each step of a field, as a template or a path into an Unstructured does.
func spellsOut(fn *ssa.Function, field access.Field) bool {
	var words []string
	for _, instr := range Body(fn) {
		for _, operand := range operandsOf(instr) {
			if text, ok := operand.(*ssa.Const); ok && text.Value != nil && text.Value.Kind() == constant.String {
				words = append(words, word.FindAllString(strings.ToLower(constant.StringVal(text.Value)), -1)...)
			}
		}
	}
	return !slices.ContainsFunc(field, func(step access.Step) bool {
		return step.IsName() && !slices.Contains(words, strings.ToLower(string(step)))
	})
}

// handsOn reports whether fn gives objects of type t to another package, which may read any of their fields.
func (g *CallGraph) handsOn(fn *ssa.Function, t types.Type) bool {
	mayHoldKind := func(v ssa.Value) bool { return model.MayHoldKind(ssax.Unboxed(v).Type(), t) }
	for call := range ssax.Instructions[ssa.CallInstruction](fn) {
		if _, isBuiltin := call.Common().Value.(*ssa.Builtin); isBuiltin || len(g.Targets(call.Common())) > 0 || model.LeavesSpecUnread(ssax.Callee(call.Common())) {
			continue
		}
		for _, operand := range ssax.Operands(call.Common()) {
			if mayHoldKind(operand) || slices.ContainsFunc(ssax.Listed(operand), mayHoldKind) {
				return true
			}
		}
	}
	return false
}

// readsUnfilled leaves a helper's reads to its callers, and counts those of a cache only if the program shows where that comes from.
func (g *CallGraph) readsUnfilled(fn *ssa.Function, t types.Type, field access.Field) bool {
	f, hasCallers := FlowOf(g.Package, fn), len(g.Callers(fn)) > 0
	if f == nil {
		return fn.Syntax() != nil // it was skipped
	}
	return slices.ContainsFunc(f.Events, func(read *timeline.Event) bool {
		if read.Kind != timeline.Read || !mayBeIn(read.At, t) || !FieldAt(read.At).Overlaps(field) {
			return false
		}
		if kind := read.At.Root.Kind; kind == heap.Param && hasCallers || kind == heap.Cached && !hasCallers && readsOnlyGivenListers(fn) {
			return false
		}
		return !slices.ContainsFunc(f.Events, func(write *timeline.Event) bool {
			return write.Kind == timeline.Write && write.IfEmpty && write.At == read.At && (write.Site == read.Site || f.Layout.Precedes(write.Site, read.Site))
		})
	})
}

func mayBeIn(l *heap.Loc, t types.Type) bool {
	object := objectAround(l)
	return object.Type == nil || !model.IsTypedObject(object.Type) || model.KindName(object.Type) == model.KindName(t)
}

func readsOnlyGivenListers(fn *ssa.Function) bool {
	reads := slices.DeleteFunc(slices.Collect(ssax.Instructions[*ssa.Call](fn)), func(call *ssa.Call) bool {
		return !call.Call.IsInvoke() || !model.ReturnsCached(call.Call.Method)
	})
	return len(reads) > 0 && !slices.ContainsFunc(reads, func(read *ssa.Call) bool { return !hasGivenReceiver(read) })
}
