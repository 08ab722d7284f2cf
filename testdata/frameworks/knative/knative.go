// Package knative holds fixtures for Knative's reconcilers, conditions and maps.
package knative

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"knative.dev/pkg/apis"
	duckv1 "knative.dev/pkg/apis/duck/v1"
	podreconciler "knative.dev/pkg/client/injection/kube/reconciler/core/v1/pod"
	"knative.dev/pkg/kmap"
	"knative.dev/pkg/reconciler"
)

func preProcessOfCachedObject(ctx context.Context, lister cache.GenericLister) {
	obj, _ := lister.Get("dawn")
	reconciler.PreProcessReconcile(ctx, obj.(*duckv1.KResource)) // want informercopy/cache-write
}

func preAndPostProcessOfCopy(ctx context.Context, lister cache.GenericLister) {
	obj, _ := lister.Get("dawn")
	original := obj.(*duckv1.KResource)
	working := original.DeepCopy()
	reconciler.PreProcessReconcile(ctx, working)
	reconciler.PostProcessReconcile(ctx, working, original)
}

func cachedObjectInRetryClosure(ctx context.Context, lister corelisters.PodNamespaceLister, pods coreclient.PodInterface) error {
	pod, err := lister.Get("crew")
	if err != nil {
		return err
	}
	return reconciler.RetryUpdateConflicts(func(attempt int) (err error) {
		if attempt > 0 {
			if pod, err = pods.Get(ctx, "crew", metav1.GetOptions{}); err != nil {
				return err
			}
		}
		pod.Status.Message = "boarding" // want informercopy/cache-write
		_, err = pods.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
		return err
	})
}

func conditionMarkedOnCachedObject(lister cache.GenericLister) {
	obj, _ := lister.Get("dawn")
	status := &obj.(*duckv1.KResource).Status
	apis.NewLivingConditionSet().Manage(status).MarkTrue(apis.ConditionReady) // want informercopy/cache-write
}

func getConditionReturnsPointerToCopy(lister cache.GenericLister) *apis.Condition {
	obj, _ := lister.Get("dawn")
	ready := obj.(*duckv1.KResource).Status.GetCondition(apis.ConditionReady)
	ready.Reason = "Retried"
	return ready
}

func setConditionBuildsNewSlice(obj *duckv1.KResource, ready apis.Condition) bool {
	old := obj.Status
	apis.NewLivingConditionSet().Manage(&obj.Status).SetCondition(ready)
	return reflect.DeepEqual(old, obj.Status)
}

func mapHelpersReturnFreshMaps(lister corelisters.PodNamespaceLister) (map[string]string, map[string]string) {
	pod, _ := lister.Get("crew")
	copied, joined := kmap.Copy(pod.Labels), kmap.Union(pod.Labels, pod.Annotations)
	copied["pier"] = "north"
	joined["pier"] = "north"
	return copied, joined
}

type crewReconciler struct{}

var _ podreconciler.Interface = (*crewReconciler)(nil)

// ReconcileKind gets a deep copy, and may change it.
func (r *crewReconciler) ReconcileKind(_ context.Context, pod *corev1.Pod) reconciler.Event {
	defaultSchedulerName(pod)
	pod.Status.Message = "scheduled by " + pod.Spec.SchedulerName
	return nil
}

type labellingReconciler struct{ pods coreclient.PodInterface }

var _ podreconciler.Interface = (*labellingReconciler)(nil)

// ReconcileKind stores the default along with the label.
func (r *labellingReconciler) ReconcileKind(ctx context.Context, pod *corev1.Pod) reconciler.Event {
	defaultSchedulerName(pod) // want specmutation/spec-saved
	pod.Labels["role"] = "crew"
	_, err := r.pods.Update(ctx, pod, metav1.UpdateOptions{})
	return err
}

func defaultSchedulerName(pod *corev1.Pod) {
	if pod.Spec.SchedulerName == "" {
		pod.Spec.SchedulerName = "harbor"
	}
}
