package model

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

const retryPkg = "k8s.io/client-go/util/retry"

// Version is the field by which the server refuses a save that starts from an old state.
var Version = access.Field{access.Meta, "ResourceVersion"}

// Identifies reports whether a field is, or holds, the version or the name of its object.
func Identifies(field access.Field) bool {
	return slices.ContainsFunc([]access.Field{Version, {access.Meta, "Name"}, {access.Meta, "Namespace"}}, field.Contains)
}

// RetriesConflicts reports whether fn, which may be nil, calls its last argument again after a conflict.
func RetriesConflicts(fn *types.Func) bool {
	return fn != nil && nameOf(fn) == retryPkg+".RetryOnConflict"
}

// RetriesChosenErrors reports whether fn, which may be nil, calls its last argument
// again after the errors that the argument before it accepts.
func RetriesChosenErrors(fn *types.Func) bool { return fn != nil && nameOf(fn) == retryPkg+".OnError" }

// Polls reports whether fn, which may be nil, calls its argument until that is done or fails.
func Polls(fn *types.Func) bool {
	return fn != nil && pathOf(fn.Pkg()) == machinery+"util/wait" && RepeatsCallback(fn)
}

// TestsForConflict reports whether fn, which may be nil, tells whether an error is a conflict.
func TestsForConflict(fn *types.Func) bool {
	return fn != nil && nameOf(fn) == machinery+"api/errors.IsConflict"
}

// FetchesCopy reports whether fn, which may be nil, is the Get of a clientset.
func FetchesCopy(fn *types.Func) bool {
	return fn != nil && fn.Name() == "Get" && takes(metav1+".GetOptions")(fn)
}

// SendsOwnPatch reports whether fn, which may be nil, is the Patch or the Apply of a
// clientset, which is not computed from an object.
func SendsOwnPatch(fn *types.Func) bool {
	return fn != nil && takes(qualified(metav1, "PatchOptions ApplyOptions")...)(fn)
}

// ClientPackage declares controller-runtime's client.
const ClientPackage = clientPkg
