package model

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// The options that change what a client call does.
const (
	NoDeepCopy Option = "UnsafeDisableDeepCopy"       // a read shares its maps, slices and pointers with the cache
	DryRun     Option = "DryRunAll"                   // the server replies, and stores nothing
	Strategic  Option = "StrategicMergeFrom"          // lists are compared entry by entry
	Locked     Option = "MergeFromWithOptimisticLock" // even an empty patch checks the object's version
	Whole      Option = "Merge"                       // the patch is the whole object
	Raw        Option = "RawPatch"                    // the patch is given as bytes
	Diffed     Option = "diff"                        // the bytes are the result of a Diff
)

// SubResourceBody is the field of an option that holds what is sent in place of the object.
const SubResourceBody access.Step = "SubResourceBody"

const patchKind access.Step = "kind"

var optionVariables = map[string]Option{
	clientPkg + ".DryRunAll": DryRun,
	clientPkg + ".Merge":     Whole,
	clientPkg + ".Apply":     Whole,
}

// OptionIn returns the option in the package-level variable "path.Name", or "".
func OptionIn(variable string) Option { return optionVariables[variable] }

// IsNoDeepCopy reports whether t is the type of client.UnsafeDisableDeepCopy.
func IsNoDeepCopy(t types.Type) bool { return typeName(t) == clientPkg+".UnsafeDisableDeepCopyOption" }

// IsLock reports whether t is the type of the Locked option.
func IsLock(t types.Type) bool { return typeName(t) == clientPkg+"."+string(Locked) }

// IsNoDeepCopyField reports whether field is that option's field in GetOptions or ListOptions.
func IsNoDeepCopyField(field *types.Var) bool {
	return field.Name() == string(NoDeepCopy) && pathOf(field.Pkg()) == clientPkg
}

// IsDryRunField reports whether field is that option's field in the options of either client.
func IsDryRunField(field *types.Var) bool {
	return field.Name() == "DryRun" && slices.Contains([]string{clientPkg, metav1}, pathOf(field.Pkg()))
}
