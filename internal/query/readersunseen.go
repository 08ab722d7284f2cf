package query

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

var word = regexp.MustCompile(`\w+`)

// spellsOut reports whether the texts of fn name each step of a field, as a template or a path into an Unstructured does.
func spellsOut(fn *ssa.Function, field access.Field) bool {
	var words []string
	for _, instr := range Body(fn) {
		for _, operand := range operandsOf(instr) {
			if text, ok := ssax.Text(operand); ok {
				words = append(words, word.FindAllString(strings.ToLower(text), -1)...)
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
