package model

import (
	"go/types"
	"slices"
	"strings"
)

// IsDefaulter reports whether fn is how the frameworks default an API object: its
// Default or SetDefaults method, or that of a webhook.
func IsDefaulter(fn *types.Func) bool {
	if fn.Signature().Recv() == nil || fn.Name() != "Default" && fn.Name() != "SetDefaults" {
		return false
	}
	params := fn.Signature().Params()
	if isWebhook := params.Len() == 2 && IsContext(params.At(0).Type()); isWebhook {
		return IsObject(params.At(1).Type())
	}
	return IsObject(receiverOf(fn)) && (params.Len() == 0 || params.Len() == 1 && paramIs(fn, 0, IsContext))
}

// IsObject reports whether t is an API object, or points to one.
func IsObject(t types.Type) bool {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return IsTypedObject(t) || IsUnstructured(t) || IsObjectInterface(t)
}

// MentionsObject reports whether a function takes or returns an API object, or a list of them.
func MentionsObject(signature *types.Signature) bool {
	return Mentions(signature, func(t types.Type) bool {
		if list, ok := t.Underlying().(*types.Slice); ok {
			return IsObject(list.Elem())
		}
		return IsObject(t)
	})
}

// Mentions reports whether test accepts the type of a parameter or of a result.
func Mentions(signature *types.Signature, test func(types.Type) bool) bool {
	variables := slices.AppendSeq(slices.Collect(signature.Params().Variables()), signature.Results().Variables())
	return slices.ContainsFunc(variables, func(v *types.Var) bool { return test(v.Type()) })
}

// ReturnsObject reports whether the first result of a function is an API object.
func ReturnsObject(signature *types.Signature) bool {
	return signature.Results().Len() > 0 && IsObject(signature.Results().At(0).Type())
}

// ConditionKey is the field that tells the conditions of an object apart.
const ConditionKey = "Type"

// A ConditionStatus is what is known of the status of a condition.
type ConditionStatus uint8

// The statuses that are told apart.
const (
	AnyStatus ConditionStatus = iota
	True
	NotTrue // False or Unknown
)

// ConditionStatusNamed returns the status that the API spells so.
func ConditionStatusNamed(text string) ConditionStatus {
	return map[string]ConditionStatus{"True": True, "False": NotTrue, "Unknown": NotTrue}[text]
}

// IsConditionKey reports whether t is a condition, with its Type in the i-th field.
func IsConditionKey(t types.Type, i int) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && fields.Field(i).Name() == ConditionKey && isCondition(t)
}

// IsConditionList reports whether t is a slice of conditions, or of pointers to them.
func IsConditionList(t types.Type) bool {
	list, ok := t.Underlying().(*types.Slice)
	return ok && isCondition(list.Elem())
}

// isCondition goes by the two fields that the API conventions require.
func isCondition(t types.Type) bool {
	return !slices.ContainsFunc([]string{ConditionKey, "Status"}, func(name string) bool {
		member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		_, isField := member.(*types.Var)
		return !isField
	})
}

// TestsForZero reports whether fn is an IsZero method.
func TestsForZero(fn *types.Func) bool { return fn.Name() == "IsZero" && isMethod(0, 1)(fn) }

// ListsItsReads reports whether the model says all that fn looks at.
func ListsItsReads(fn *types.Func) bool {
	effects, _ := Listed(fn)
	return slices.ContainsFunc(effects, func(effect Effect) bool { _, ok := effect.(Reads); return ok })
}

// ReadsLifecycle reports whether fn only asks for an object's finalizers or its deletion timestamp.
func ReadsLifecycle(fn *types.Func) bool {
	name := nameOf(fn)
	return IsDeletionTimestamp(fn) || name == controllerutil+".ContainsFinalizer" ||
		strings.HasPrefix(name, metav1) && fn.Name() == "GetFinalizers"
}

// OverwritesOrCopies reports whether one of the effects takes a reply, compares with
// a patch base, or returns the copy that a getter of an Unstructured makes.
func OverwritesOrCopies(effects []Effect) bool {
	return slices.ContainsFunc(effects, func(effect Effect) bool {
		switch effect := effect.(type) {
		case Requests:
			return effect.Replies || effect.Base != nil
		case Returns:
			_, isCopy := effect.Value.(Extracted)
			return isCopy
		}
		return false
	})
}
