package model

import (
	"go/types"
	"slices"
	"strings"
)

// schedulerFrameworks are the package of the scheduler's plugin interfaces, and where it used to be.
var schedulerFrameworks = []string{"k8s.io/kube-scheduler/framework", "k8s.io/kubernetes/pkg/scheduler/framework"}

// A NodeInfo of the scheduler's snapshot counts as cached: it leads to the informers' nodes and pods.
func scheduler() library {
	onLister := func(fn *types.Func) bool { return isOfScheduler(receiverOf(fn), "NodeInfoLister") }
	r := rows{}
	r.add(schedulerFrameworks[0]+".NodeInfo", "Snapshot", Returns{New{Holds: receiver.to()}})
	// These change the scheduler's own books, and no node or pod.
	r.add(schedulerFrameworks[0]+".NodeInfo", "AddPodInfo RemovePod SetNode")
	return library{
		funcs:    r,
		shapes:   []shape{{"Get", onLister, []Effect{oneCached}}, {"", onLister, []Effect{manyCached}}},
		handlers: qualified(schedulerFrameworks[0], "QueueingHintFn PreQueueingHintFn"),
	}
}

// extendsScheduler reports whether fn is an extension point that runs before the scheduler
// copies the pod, as it does to reserve and bind it.
func extendsScheduler(fn *types.Func) bool {
	results := fn.Signature().Results()
	return fn.Signature().Recv() != nil && results.Len() > 0 && isOfScheduler(results.At(results.Len()-1).Type(), "Status") &&
		slices.Contains(strings.Fields("PreEnqueue PreFilter Filter PostFilter PreScore Score NormalizeScore"), fn.Name())
}

func isScheduled(t types.Type) bool {
	return typeName(t) == "k8s.io/api/core/v1.Pod" || isOfScheduler(t, "NodeInfo")
}

func isOfScheduler(t types.Type, name string) bool {
	pkg, ok := strings.CutSuffix(typeName(t), "."+name)
	return ok && slices.Contains(schedulerFrameworks, pkg)
}

// apiServer describes what admission plugins are given: each call returns the same object.
func apiServer() library {
	const attributes = "k8s.io/apiserver/pkg/admission.Attributes"
	r := rows{}
	r.add(attributes, "GetObject", Returns{receiver.to("object")})
	r.add(attributes, "GetOldObject", Returns{receiver.to("oldObject")})
	return library{funcs: r}
}
