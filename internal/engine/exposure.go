package engine

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// NamesOf returns what another package's Contribution.Runs holds if it may run fn.
func NamesOf(fn *ssa.Function) []string {
	declared, ok := fn.Object().(*types.Func)
	switch {
	case !ok || !declared.Exported():
		return nil
	case declared.Signature().Recv() != nil:
		return []string{declared.FullName(), methodKey(declared)}
	}
	return []string{declared.FullName()}
}

// methodKey is the same for a method and for that of each interface which it may implement, with some type arguments.
func methodKey(method *types.Func) string {
	return fmt.Sprint(method.Name(), "/", method.Signature().Params().Len())
}

// Interceptor is what Contribution.Meddles holds, besides the result of WrapperOf.
const Interceptor = "an interceptor"

// WrapperOf returns what another package's Contribution.Meddles holds if it declares a method like this one of a client.
func WrapperOf(method *types.Func) string {
	var operands []string
	for _, tuple := range []*types.Tuple{method.Signature().Params(), method.Signature().Results()} {
		for operand := range tuple.Variables() {
			operands = append(operands, types.TypeString(types.Unalias(operand.Type()), nil))
		}
	}
	return method.Name() + " " + strings.Join(operands, " ")
}

// IsBesideItsInterface reports whether a method's package also has an interface for it, which its receiver does
// not hold. So it is with the one true implementation of a clientset or a lister, and not with a wrapper.
func IsBesideItsInterface(method *types.Func) bool {
	hasIt := func(t types.Type) bool {
		declared, _, _ := types.LookupFieldOrMethod(t, false, nil, method.Name())
		return types.IsInterface(t) && declared != nil && types.Identical(declared.Type(), method.Type())
	}
	fields, isStruct := ssax.Indirect(method.Signature().Recv().Type()).Underlying().(*types.Struct)
	if isStruct && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return hasIt(field.Type()) }) {
		return false
	}
	scope := method.Pkg().Scope()
	return slices.ContainsFunc(scope.Names(), func(name string) bool { return hasIt(scope.Lookup(name).Type()) })
}

// Intercepts reports whether fn changes what passes between a client and the server: by an interceptor, a renamed kind, or a cache that transforms or does not copy.
func Intercepts(fn *ssa.Function) bool {
	for instr := range ssax.Instructions[ssa.Instruction](fn) {
		switch instr := instr.(type) {
		case ssa.CallInstruction:
			if model.Intercepts(ssax.Callee(instr.Common())) {
				return true
			}
		case *ssa.FieldAddr:
			if model.IsNoDeepCopyField(ssax.FieldOf(instr)) {
				return true
			}
		case *ssa.ChangeType:
			if model.IsTransform(instr.Type()) {
				return true
			}
		}
	}
	return false
}

// meddles returns the ways in which the package's hand-written code may stand between other packages and their objects.
func (p *program) meddles() []string {
	var ways []string
	for _, fn := range p.funcs {
		if p.hops.inTest(fn.Pos()) || p.isGenerated(fn.Pos()) {
			continue
		}
		if method, ok := fn.Object().(*types.Func); ok && fn.Signature.Recv() != nil && (model.IsOnWayToServer(method) || model.MentionsObject(fn.Signature)) {
			if IsBesideItsInterface(method) {
				continue
			}
			ways = append(ways, WrapperOf(method))
		}
		if Intercepts(fn) {
			ways = append(ways, Interceptor)
		}
	}
	slices.Sort(ways)
	return slices.Compact(ways)
}

// kindsInUse returns the kinds, Unstructured among them, that the package's hand-written code has in hand. What a method of the kind, of
// a lister or of a clientset does with one counts where that is called.
func (p *program) kindsInUse() []string {
	kinds := map[string]bool{}
	var operands []*ssa.Value
	for _, fn := range p.funcs {
		if p.hops.inTest(fn.Pos()) || p.isGenerated(fn.Pos()) || servesObjects(fn) {
			continue
		}
		for instr := range ssax.Instructions[ssa.Instruction](fn) {
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				if *operand != nil && !isRegistered(*operand) && isKindOfObject((*operand).Type()) {
					kinds[model.KindName((*operand).Type())] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(kinds))
}

func isKindOfObject(t types.Type) bool {
	return model.IsTypedObject(ssax.Indirect(t)) || model.IsUnstructured(t)
}

// isRegistered reports whether v is an empty object that only stands for its type, as in a scheme or a watch.
func isRegistered(v ssa.Value) bool {
	if empty, ok := v.(*ssa.Alloc); ok {
		return len(*empty.Referrers()) == 1 && empty.Comment == "complit"
	}
	return ssax.IsZero(v)
}

// servesObjects reports whether fn is a DeepCopy, a method of an API object, or one of the one true lister or clientset for one.
func servesObjects(fn *ssa.Function) bool {
	method, ok := fn.Object().(*types.Func)
	return ok && fn.Signature.Recv() != nil &&
		(model.IsCopier(method) || model.IsObject(fn.Signature.Recv().Type()) || model.MentionsObject(fn.Signature) && IsBesideItsInterface(method))
}

// runs returns the user's functions in other packages that the package names, and the methods of interfaces that it calls.
func (p *program) runs() []string {
	var names []string
	note := func(fn *types.Func) {
		switch receiver := fn.Signature().Recv(); {
		case receiver != nil && types.IsInterface(receiver.Type()):
			names = append(names, methodKey(fn))
		case fn.Pkg() != p.pass.Pkg && !p.isLibrary(fn):
			names = append(names, fn.Origin().FullName())
		}
	}
	var operands []*ssa.Value
	for _, fn := range p.funcs {
		if p.hops.inTest(fn.Pos()) {
			continue
		}
		for instr := range ssax.Instructions[ssa.Instruction](fn) {
			if call, ok := instr.(ssa.CallInstruction); ok && call.Common().IsInvoke() {
				note(call.Common().Method)
			}
			operands = instr.Operands(operands[:0])
			for _, operand := range operands {
				if named, ok := (*operand).(*ssa.Function); ok && named.Object() != nil {
					note(named.Object().(*types.Func))
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
