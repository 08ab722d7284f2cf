package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// patchHelper adds the helper that Cluster API and Flux each have: it takes its
// own snapshot, sends copies, and leaves the object as it is.
func patchHelper(r rows, pkg string) {
	r.add(pkg, "NewHelper", Returns{patchOn(DeepCopy{arg(0)})})
	r.add(pkg+".Helper", "Patch", Requests{Verb: Patch, Object: arg(1), Base: receiver.to(PatchBase), Stores: everything})
}

// markers adds the functions that give the condition of a type a status.
func markers(r rows, owner string, conditionType Ref, write Effect) {
	r.add(owner, "MarkTrue", byCondition(conditionType).as(True), write)
	r.add(owner, "MarkFalse MarkUnknown", byCondition(conditionType).as(NotTrue), write)
}

func clusterAPI() library {
	const util = "sigs.k8s.io/cluster-api/util"
	r := rows{}
	patchHelper(r, util+"/patch")
	patchHelper(r, util+"/deprecated/v1beta1/patch")
	// Each set of conditions has its own place, which also differs by API version.
	current, next := arg(0).conditions(), arg(0).to("Status", "V1Beta2", "Conditions")
	for _, pkg := range []string{util + "/conditions/v1beta2", util + "/deprecated/v1beta1/conditions/v1beta2"} {
		r.add(pkg, "Set", byCondition(arg(1)), Inserts{next})
		r.add(pkg, "Delete", byCondition(arg(1)), Appends{next})
	}
	for pkg, conditions := range map[string]Ref{
		util + "/conditions":                    current,
		util + "/deprecated/v1beta1/conditions": current,
		util + "/conditions/deprecated/v1beta1": arg(0).to("Status", "Deprecated", "V1Beta1", "Conditions"),
	} {
		markers(r, pkg, arg(1), Inserts{conditions})
		r.add(pkg, "Set SetMirror SetAggregate", byCondition(arg(1)), Inserts{conditions})
		r.add(pkg, "SetWithCustomLastTransitionTime MarkTrueWithNegativePolarity MarkFalseWithNegativePolarity", byCondition(arg(1)), Inserts{conditions})
		r.add(pkg, "SetSummary", Inserts{conditions})
		r.add(pkg, "Delete", byCondition(arg(1)), Appends{conditions})
	}
	return library{funcs: r}
}

func flux() library {
	const runtime = "github.com/fluxcd/pkg/runtime"
	r := rows{}
	patchHelper(r, runtime+"/patch")
	r.add(runtime+"/patch", "NewSerialPatcher", Returns{patchOn(DeepCopy{arg(0)})})
	r.add(runtime+"/patch.SerialPatcher", "Patch",
		Requests{Verb: Patch, Object: arg(1), Base: receiver.to(PatchBase), Stores: everything},
		Assigns{receiver.to(PatchBase), DeepCopy{arg(1)}})
	markers(r, runtime+"/conditions", arg(1), Inserts{arg(0).conditions()})
	r.add(runtime+"/conditions", "SetSummary SetMirror SetAggregate", byCondition(arg(1)), Inserts{arg(0).conditions()})
	r.add(runtime+"/conditions", "MarkReconciling MarkStalled", Inserts{arg(0).conditions()})
	r.add(runtime+"/conditions", "Set", byCondition(arg(1)), Inserts{arg(0).conditions()}, Alters{arg(1).to("ObservedGeneration")})
	r.add(runtime+"/conditions", "Delete", byCondition(arg(1)), Appends{arg(0).conditions()})
	r.add(runtime+"/conditions", "Get", Returns{Fresh{}})
	return library{funcs: r}
}

const knativeRoot = "knative.dev/pkg"

func knative() library {
	// A condition manager is modelled as the status that it manages.
	r := rows{}
	r.add(knativeRoot+"/apis.ConditionSet", "Manage", Returns{arg(0)})
	markers(r, knativeRoot+"/apis.ConditionManager", arg(0), Appends{receiver.to(access.Conditions)})
	r.add(knativeRoot+"/apis.ConditionManager", "SetCondition ClearCondition MarkTrueWithReason",
		byCondition(arg(0)), Appends{receiver.to(access.Conditions)})
	r.add(knativeRoot+"/apis.ConditionManager", "InitializeConditions", Appends{receiver.to(access.Conditions)})
	r.add(knativeRoot+"/apis", "ConditionAccessor.GetCondition ConditionManager.GetTopLevelCondition", Returns{Fresh{}})
	r.add(knativeRoot+"/apis.Defaultable", "SetDefaults", Defaults{receiver.to("Spec")})
	r.add(knativeRoot+"/apis/duck/v1.KRShaped", "GetStatus", Returns{receiver.to("Status").address()})
	r.add(knativeRoot+"/kmap", "Copy Union Filter ExcludeKeys ExcludeKeyList", Returns{Fresh{}})
	r.add(knativeRoot+"/controller", "HandleAll", Registers{arg(0)})
	return library{funcs: r}
}

func crossplane() library {
	const pkg = "github.com/crossplane/crossplane-runtime/pkg"
	finalizers := arg(1).meta("Finalizers")
	update := Requests{Verb: Update, Object: arg(1), Stores: body, Replies: true}
	r := rows{}
	for _, finalizer := range qualified(pkg+"/resource", "Finalizer APIFinalizer") {
		r.add(finalizer, "AddFinalizer", Appends{finalizers}, update)
		r.add(finalizer, "RemoveFinalizer", Removes{finalizers}, update)
	}
	for _, applicator := range qualified(pkg+"/resource", "Applicator APIPatchingApplicator") {
		r.add(applicator, "Apply", Requests{Verb: Patch, Object: arg(1), Stores: body, Replies: true})
	}
	r.add(pkg+"/resource.Conditioned", "SetConditions", byCondition(arg(0)), Inserts{receiver.conditions()})
	r.add(pkg+"/meta", "AddLabels RemoveLabels", Inserts{arg(0).meta("Labels")})
	r.add(pkg+"/meta", "AddAnnotations RemoveAnnotations SetExternalName", Inserts{arg(0).meta("Annotations")})
	r.add(pkg+"/meta", "AddFinalizer", byKey(arg(1)), Appends{arg(0).meta("Finalizers")})
	r.add(pkg+"/meta", "RemoveFinalizer", byKey(arg(1)), Removes{arg(0).meta("Finalizers")})
	return library{funcs: r}
}

func wrangler() library {
	const pkg = "github.com/rancher/wrangler/pkg"
	r := rows{}
	r.add(pkg+"/condition.Cond", "True False Unknown SetStatus SetStatusBool SetError SetMessageIfBlank Reason Message LastUpdated CreateUnknownIfNotExists",
		byCondition(receiver), Inserts{arg(0).conditions()})
	return library{
		funcs: r,
		shapes: []shape{
			{"Get", onWranglerCache, []Effect{oneCached}},
			{"List", onWranglerCache, []Effect{manyCached}},
			{"GetByIndex", onWranglerCache, []Effect{manyCached}},
			{"AddIndexer", onWranglerCache, []Effect{Registers{arg(1)}}},
			{"OnChange", onWranglerController, []Effect{Registers{arg(2)}}},
			{"OnRemove", onWranglerController, []Effect{Registers{arg(2)}}},
		},
		handlers: slices.Concat(
			qualified(pkg+"/generic", "Handler ObjectHandler Indexer"),
			qualified(pkg+"/relatedresource", "Resolver"),
			qualified("github.com/rancher/lasso/pkg/controller", "HandlerFunc SharedControllerHandlerFunc"),
		),
	}
}

// handlesKeys reports whether fn implements one of lasso's two handler interfaces.
func handlesKeys(fn *types.Func) bool {
	return fn.Name() == "OnChange" && (isMethod(2, 1)(fn) || isMethod(2, 2)(fn)) && paramIs(fn, 1, IsRuntimeObject)
}

// onWranglerCache matches the generic caches, and the generated ones before them.
func onWranglerCache(fn *types.Func) bool {
	list := method(receiverOf(fn), "List")
	return list != nil && takes(selector)(list) &&
		method(receiverOf(fn), "GetByIndex") != nil && method(receiverOf(fn), "AddIndexer") != nil
}

func onWranglerController(fn *types.Func) bool {
	register := method(receiverOf(fn), "AddGenericHandler")
	return register != nil && strings.HasPrefix(pathOf(register.Pkg()), "github.com/rancher/wrangler/") && paramIs(fn, 0, IsContext)
}

// libraryGo describes OpenShift's operator client, whose state comes "potentially from a
// lister". As for a lister, an implementation that is known to be the one has the last word.
func libraryGo() library {
	onClient := func(fn *types.Func) bool {
		return types.IsInterface(receiverOf(fn)) && isMethod(0, 4)(fn) && pathOf(fn.Pkg()) == "github.com/openshift/library-go/pkg/operator/v1helpers"
	}
	state := []Effect{oneCached, AlsoReturns{Cached{}}}
	return library{shapes: []shape{{"GetOperatorState", onClient, state}, {"GetStaticPodOperatorState", onClient, state}}}
}
