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
			Requests{Verb: Update, Object: arg(2), Stores: stores, Replies: true, OrCreates: stores != body},
		}
	}
	apply := func(stores access.Part) []Effect {
		return []Effect{Requests{Verb: Patch, Object: arg(1), Stores: stores, Replies: true}}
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
	r.add(clientPkg, "RawPatch", Returns{New{access.Path{patchKind}, Either{Raw, arg(1)}}})
	r.add(clientPkg, "WithSubResourceBody", Returns{New{access.Path{SubResourceBody}, arg(0)}})
	r.add(clientPkg+".SubResourceClientConstructor", "SubResource", Returns{SubResource{arg(0)}})
	r.add(clientPkg, "NewDryRunClient", Returns{DryRun})
	r.add(clientPkg, "ApplyConfigurationFromUnstructured", Returns{arg(0)})
	r.add(clientPkg+".Writer", "Apply", apply(body)...)
	r.add(clientPkg+".SubResourceWriter", "Apply", apply(access.Status)...)
	r.add(clientPkg+".Patch", "Data", Requests{Verb: Diff, Object: arg(0), Base: receiver.to(PatchBase), Stores: everything}, Returns{Diffed})

	r.add(clientPkg+"/fake.ClientBuilder", "WithObjects WithRuntimeObjects", Requests{Verb: Create, Object: arg(0).elems(), Stores: everything})

	for _, pkg := range []string{controllerutil, runtimeRoot} {
		r.add(pkg, "CreateOrUpdate", upsert(body)...)
		r.add(pkg, "CreateOrPatch", upsert(everything)...)
	}
	r.add(controllerutil, "AddFinalizer", byKey(arg(1)), Appends{arg(0).meta("Finalizers")})
	r.add(controllerutil, "RemoveFinalizer", byKey(arg(1)), Removes{arg(0).meta("Finalizers")})
	r.add(controllerutil, "ContainsFinalizer", Reads{arg(0).meta("Finalizers")})
	r.add(runtimeRoot+"/pkg/finalizer.Finalizer", "Finalize", Inserts{arg(1).meta("Finalizers")})
	owners := Inserts{arg(1).meta("OwnerReferences")}
	r.add(controllerutil, "SetControllerReference SetOwnerReference", owners)
	r.add(controllerutil, "RemoveOwnerReference RemoveControllerReference", Removes{arg(1).meta("OwnerReferences")})
	r.add(runtimeRoot, "SetControllerReference", owners)
	r.add(runtimeRoot+"/pkg/predicate", "NewPredicateFuncs NewTypedPredicateFuncs", Registers{arg(0)})
	const admission = runtimeRoot + "/pkg/webhook/admission"
	r.add(admission+".Decoder", "Decode DecodeRaw", Decodes{Into: arg(1), OnTop: true})
	r.add(admission, "PatchResponseFromRaw", diffOf(arg(1), arg(0))...)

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
			{"Apply", takes(clientPkg + ".ApplyOption"), apply(body)},
			{"Apply", takes(clientPkg + ".SubResourceApplyOption"), apply(access.Status)},
			{"SubResource", selectsSubResource, []Effect{Returns{SubResource{arg(0)}}}},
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

func selectsSubResource(fn *types.Func) bool {
	return isMethod(1, 1)(fn) && typeName(resultOf(fn)) == clientPkg+".SubResourceClient"
}

// IsCacheReader reports whether t is a controller-runtime cache, which unlike the
// manager's client holds Unstructured objects too.
func IsCacheReader(t types.Type) bool {
	return types.IsInterface(t) && method(t, "GetInformer") != nil && method(t, "WaitForCacheSync") != nil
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
