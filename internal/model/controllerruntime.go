package model

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

const (
	runtimeRoot    = "sigs.k8s.io/controller-runtime"
	clientPkg      = runtimeRoot + "/pkg/client"
	controllerutil = runtimeRoot + "/pkg/controller/controllerutil"
)

func controllerRuntime() library {
	write := func(verb Verb, stores access.Part) []Effect {
		request := Requests{Verb: verb, Object: arg(1), Stores: stores, Replies: true}
		if verb == Patch {
			request.Base, request.Note = arg(2).to(PatchBase), arg(2).to(patchKind)
		}
		return []Effect{request}
	}
	get := []Effect{Requests{Verb: Get, Object: arg(2), Note: arg(1).dot("Name"), Replies: true}}
	list := []Effect{Requests{Verb: List, Object: arg(1), Replies: true}}
	upsert := func(stores access.Part) []Effect {
		return []Effect{
			Requests{Verb: Upsert, Object: arg(2), Replies: true},
			Calls{Func: arg(3), Changes: arg(2)},
			Requests{Verb: Update, Object: arg(2), Stores: stores, Replies: true},
		}
	}

	r := rows{}
	r.add(clientPkg+".Reader", "Get", get...)
	r.add(clientPkg+".Reader", "List", list...)
	r.add(clientPkg+".Writer", "Create", write(Create, body)...)
	r.add(clientPkg+".Writer", "Update", write(Update, body)...)
	r.add(clientPkg+".Writer", "Patch", write(Patch, body)...)
	for _, status := range qualified(clientPkg, "SubResourceWriter StatusWriter") {
		r.add(status, "Update", write(Update, access.Status)...)
		r.add(status, "Patch", write(Patch, access.Status)...)
	}
	r.add(clientPkg, "MergeFrom", Returns{patchOn(arg(0))})
	r.add(clientPkg, "MergeFromWithOptions", Returns{Struct{{access.Path{PatchBase}, arg(0)}, {access.Path{patchKind}, arg(1).elems()}}})
	r.add(clientPkg, "StrategicMergeFrom", Returns{Struct{{access.Path{PatchBase}, arg(0)}, {access.Path{patchKind}, Strategic}}})
	r.add(clientPkg, "RawPatch", Returns{New{access.Path{patchKind}, Raw}})
	r.add(clientPkg, "WithSubResourceBody", Returns{OtherBody})
	// A typed apply configuration is not overwritten by the reply; a wrapped Unstructured is.
	r.add(clientPkg, "ApplyConfigurationFromUnstructured", Returns{New{access.Path{wrapped}, arg(0)}})
	r.add(clientPkg+".Writer", "Apply", Requests{Verb: Patch, Object: arg(1).to(wrapped), Stores: body, Replies: true})
	r.add(clientPkg+".Patch", "Data", Requests{Verb: Diff, Object: arg(0), Base: receiver.to(PatchBase), Stores: everything})

	r.add(clientPkg+"/fake.ClientBuilder", "WithObjects WithRuntimeObjects", Requests{Verb: Create, Object: arg(0).elems(), Stores: everything})

	r.add(controllerutil, "CreateOrUpdate", upsert(body)...)
	r.add(runtimeRoot, "CreateOrUpdate", upsert(body)...)
	r.add(controllerutil, "CreateOrPatch", upsert(everything)...)
	r.add(controllerutil, "AddFinalizer", byKey(arg(1)), Appends{arg(0).meta("Finalizers")})
	r.add(controllerutil, "RemoveFinalizer", byKey(arg(1)), Removes{arg(0).meta("Finalizers")})
	r.add(controllerutil, "ContainsFinalizer", Reads{arg(0).meta("Finalizers")})
	r.add(runtimeRoot+"/pkg/finalizer.Finalizer", "Finalize", Inserts{arg(1).meta("Finalizers")})
	owners := Inserts{arg(1).meta("OwnerReferences")}
	r.add(controllerutil, "SetControllerReference SetOwnerReference RemoveOwnerReference RemoveControllerReference", owners)
	r.add(runtimeRoot, "SetControllerReference", owners)
	r.add(runtimeRoot+"/pkg/predicate", "NewPredicateFuncs NewTypedPredicateFuncs", Registers{arg(0)})

	return library{
		funcs: r,
		conventions: []shape{
			{"ConvertTo", takes(runtimeRoot + "/pkg/conversion.Hub"), []Effect{Converts{receiver, arg(0)}}},
			{"ConvertFrom", takes(runtimeRoot + "/pkg/conversion.Hub"), []Effect{Converts{arg(0), receiver}}},
		},
		shapes: []shape{
			{"Get", readsByKey, get},
			{"List", takes(clientPkg + ".ListOption"), list},
			{"Create", onObject(clientPkg + ".CreateOption"), write(Create, body)},
			{"Update", onObject(clientPkg + ".UpdateOption"), write(Update, body)},
			{"Patch", onObject(clientPkg + ".PatchOption"), write(Patch, body)},
			{"Update", onObject(clientPkg + ".SubResourceUpdateOption"), write(Update, access.Status)},
			{"Patch", onObject(clientPkg + ".SubResourcePatchOption"), write(Patch, access.Status)},
			{"CreateOrUpdate", upserts, upsert(body)},
			{"CreateOrPatch", upserts, upsert(everything)},
		},
		handlers: append(
			qualified(runtimeRoot+"/pkg/handler", "MapFunc TypedMapFunc"),
			clientPkg+".IndexerFunc", runtimeRoot+"/pkg/cache/cacheapi.IndexerFunc"),
		events: append(
			qualified(runtimeRoot+"/pkg/event", "CreateEvent UpdateEvent DeleteEvent TypedCreateEvent TypedUpdateEvent TypedDeleteEvent"),
			runtimeRoot+"/pkg/handler.MapObject"),
	}
}

func paramIs(fn *types.Func, i int, test func(types.Type) bool) bool {
	return i < fn.Signature().Params().Len() && test(fn.Signature().Params().At(i).Type())
}

func readsByKey(fn *types.Func) bool {
	return paramIs(fn, 0, IsContext) && paramIs(fn, 1, IsObjectKey) && paramIs(fn, 2, IsObjectInterface)
}

func onObject(option string) func(*types.Func) bool {
	return func(fn *types.Func) bool { return paramIs(fn, 1, IsObjectInterface) && takes(option)(fn) }
}

func upserts(fn *types.Func) bool {
	return paramIs(fn, 2, IsObjectInterface) && paramIs(fn, 3, func(t types.Type) bool { return typeName(t) == controllerutil+".MutateFn" })
}

// The options that change what a client call does to memory.
const (
	NoDeepCopy Option = "UnsafeDisableDeepCopy"       // a read shares its maps, slices and pointers with the cache
	OtherBody  Option = "WithSubResourceBody"         // the reply goes to another object
	Strategic  Option = "StrategicMergeFrom"          // lists are compared entry by entry
	Locked     Option = "MergeFromWithOptimisticLock" // even an empty patch checks the object's version
	Raw        Option = "RawPatch"                    // the patch is not computed from the object
)

const (
	patchKind access.Step = "kind"
	wrapped   access.Step = "unstructured"
)

// IsNoDeepCopy reports whether t is the type of client.UnsafeDisableDeepCopy.
func IsNoDeepCopy(t types.Type) bool { return typeName(t) == clientPkg+".UnsafeDisableDeepCopyOption" }

// IsLock reports whether t is the type of the Locked option.
func IsLock(t types.Type) bool { return typeName(t) == clientPkg+"."+string(Locked) }

// IsNoDeepCopyField reports whether field is that option's field in GetOptions or ListOptions.
func IsNoDeepCopyField(field *types.Var) bool {
	return field.Name() == string(NoDeepCopy) && pathOf(field.Pkg()) == clientPkg
}

// SelectsSubResource reports whether fn returns a client for a subresource that
// its argument names.
func SelectsSubResource(fn *types.Func) bool {
	return typeName(resultOf(fn)) == clientPkg+".SubResourceClient"
}

// IsRequest reports whether t is reconcile.Request.
func IsRequest(t types.Type) bool { return typeName(t) == runtimeRoot+"/pkg/reconcile.Request" }

// ReceivesOwnObject reports whether a framework calls the method fn with the
// object to reconcile as its second argument.
func ReceivesOwnObject(fn *types.Func) bool {
	results := []string{runtimeRoot + "/pkg/reconcile.Result", knativeRoot + "/reconciler.Event"}
	return slices.Contains([]string{"Reconcile", "ReconcileKind", "FinalizeKind"}, fn.Name()) &&
		fn.Signature().Recv() != nil && fn.Signature().Params().Len() == 2 && paramIs(fn, 0, IsContext) &&
		(fn.Name() != "Reconcile" || slices.Contains(results, typeName(resultOf(fn))))
}
