package query

import (
	"go/constant"
	"go/types"
	"maps"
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
// A cache counts only if the program shows where it comes from.
func (g *CallGraph) ReadsAsStored(fn *ssa.Function, t types.Type, field access.Field) bool {
	if declared, _ := fn.Object().(*types.Func); model.IsCopier(declared) {
		return false
	}
	return spellsOut(fn, field) || g.handsOn(fn, t) || opensUnstructured(fn) || g.readsUnfilled(fn, t, field) ||
		slices.ContainsFunc(loadsOf(fn, field), func(load *ssa.UnOp) bool { return ssax.Is[*types.Struct](load.Type()) }) ||
		(len(g.Callers(fn)) > 0 || !readsOnlyGivenListers(fn)) && g.ReadsAsCached(fn, t, field)
}

// ReadsAsCached reports whether fn, or a helper of it, may read a field of a cached object of type t, other than to append to it.
// Accessors and selectors read the metadata too, so any use of a cache counts for that.
func (g *CallGraph) ReadsAsCached(fn *ssa.Function, t types.Type, field access.Field) bool {
	f := FlowOf(g.Package, fn)
	if f == nil {
		return fn.Syntax() != nil // it was skipped
	}
	if !f.MeetsCache {
		return false
	}
	run := append(slices.Collect(maps.Keys(g.RunBy(Body(fn)))), fn)
	return field.Part()&(access.Spec|access.Status) == 0 || returnsKind(fn, t) || slices.ContainsFunc(run, func(fn *ssa.Function) bool {
		return g.handsOn(fn, t) || slices.ContainsFunc(loadsOf(fn, field), func(load *ssa.UnOp) bool { return !ssax.IsAppendedBack(load) })
	})
}

// loadsOf returns the loads of a field, or of a part around it, in any API object. The events
// of reading leave out those of a cached object, and those of a whole struct.
func loadsOf(fn *ssa.Function, field access.Field) []*ssa.UnOp {
	return slices.DeleteFunc(slices.Collect(ssax.Instructions[*ssa.UnOp](fn)), func(load *ssa.UnOp) bool {
		loaded, _ := fieldIn(load)
		return len(loaded) == 0 || !loaded.Overlaps(field)
	})
}

func returnsKind(fn *ssa.Function, t types.Type) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature.Results().Variables()), func(result *types.Var) bool { return model.MayHoldKind(result.Type(), t) })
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

// handsOn reports whether fn lets what may be an object of type t go where any of its fields may be read:
// to another package, to a second cluster, or into lasting memory.
func (g *CallGraph) handsOn(fn *ssa.Function, t types.Type) bool {
	mayHoldKind := func(v ssa.Value) bool { return !ssax.IsZero(v) && model.MayHoldKind(ssax.Unboxed(v).Type(), t) }
	return slices.ContainsFunc(Body(fn), func(instr ssa.Instruction) bool {
		isGiven := slices.ContainsFunc(operandsOf(instr), func(v ssa.Value) bool { return mayHoldKind(v) || slices.ContainsFunc(ssax.Listed(v), mayHoldKind) })
		switch instr := instr.(type) {
		case ssa.CallInstruction:
			callee := ssax.Callee(instr.Common())
			return model.ReturnsRawReply(callee) || isGiven && (g.isUnlisted(instr.Common()) || model.MayPublish(callee) && hasSeveralClients(fn))
		case *ssa.Store:
			return mayHoldKind(instr.Val) && !ssax.IsNew(baseOf(instr.Addr))
		case *ssa.MapUpdate:
			return mayHoldKind(instr.Value) && !ssax.IsNew(instr.Map)
		case *ssa.Send:
			return isGiven
		}
		return false
	})
}

func (g *CallGraph) isUnlisted(call *ssa.CallCommon) bool {
	_, isBuiltin := call.Value.(*ssa.Builtin)
	return !isBuiltin && len(g.Targets(call)) == 0 && !model.LeavesSpecUnread(ssax.Callee(call))
}

// hasSeveralClients reports whether the requests of fn start from more than one parameter or field.
func hasSeveralClients(fn *ssa.Function) bool {
	clients := map[string]bool{}
	for call := range ssax.Instructions[*ssa.Call](fn) {
		if verbOf(call) != 0 {
			client := clientOf(call)
			if field, ok := ssax.Loaded(client).(*ssa.FieldAddr); ok {
				clients[ssax.FieldOf(field).Name()] = true
			} else {
				clients[client.Name()] = true
			}
		}
	}
	return len(clients) > 1
}

// opensUnstructured reports whether fn does more with the content of an Unstructured than to change it.
func opensUnstructured(fn *ssa.Function) bool {
	onlyChanges := func(user ssa.Instruction) bool {
		call, ok := user.(*ssa.Call)
		if !ok || model.NestedSetter(ssax.Callee(call.Common())) == "" {
			return ok && model.SetsNested(ssax.Callee(call.Common()))
		}
		part := ssax.Result(call, 0)
		if part == nil {
			return false
		}
		_, isOnlyWritten := ssax.WritesThrough(part)
		return ssax.Is[*types.Map](part.Type()) && isOnlyWritten
	}
	for field := range ssax.Instructions[*ssa.FieldAddr](fn) {
		if model.IsUnstructured(field.X.Type()) && slices.ContainsFunc(ssax.Users[*ssa.UnOp](field), func(content *ssa.UnOp) bool {
			return slices.ContainsFunc(*content.Referrers(), func(user ssa.Instruction) bool { return !onlyChanges(user) })
		}) {
			return true
		}
	}
	return false
}

// readsUnfilled leaves a helper's reads to its callers.
func (g *CallGraph) readsUnfilled(fn *ssa.Function, t types.Type, field access.Field) bool {
	f, hasCallers := FlowOf(g.Package, fn), len(g.Callers(fn)) > 0
	if f == nil {
		return fn.Syntax() != nil // it was skipped
	}
	fills := slices.DeleteFunc(slices.Clone(f.Events), func(e *timeline.Event) bool {
		return e.Kind != timeline.Write || !e.IfEmpty || !FieldAt(e.At).Overlaps(field)
	})
	if !hasCallers && len(fills) == 0 && returnsKind(fn, t) {
		return true // for a caller out of sight
	}
	return slices.ContainsFunc(f.Events, func(read *timeline.Event) bool {
		if read.Kind != timeline.Read || read.At.Root.Kind == heap.Param && hasCallers || !mayBeIn(read.At, t) || !FieldAt(read.At).Overlaps(field) {
			return false
		}
		return !slices.ContainsFunc(fills, func(write *timeline.Event) bool {
			return write.At == read.At && (write.Site == read.Site || f.Layout.Precedes(write.Site, read.Site))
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
