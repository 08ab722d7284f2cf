package specmutation

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

// limit: a name is followed from a key within one function
func (r *reconciler) listerIsAskedForTheNameInAKey(ctx context.Context, key string) error {
	namespace, name, err := cache.SplitMetaNamespaceKey(key)
	if err != nil {
		return err
	}
	cached, err := r.lister.Ferries(namespace).Get(name)
	if err != nil {
		return err
	}
	ferry := cached.DeepCopy()
	ferry.Default() // want specmutation/spec-saved
	metav1.SetMetaDataLabel(&ferry.ObjectMeta, "seen", "true")
	_, err = r.ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

// limit: a name is followed from a key within one function
func (r *reconciler) typedClientIsAskedForTheNameInARequest(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.ferries.Get(ctx, req.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	metav1.SetMetaDataLabel(&ferry.ObjectMeta, "seen", "true")
	_, err = r.ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

// limit: a name is followed from a key within one function
func (r *reconciler) storeIsAskedForAKey(ctx context.Context, store cache.Store, key string) error {
	obj, exists, err := store.GetByKey(key)
	if !exists {
		return err
	}
	ferry := obj.(*api.Ferry).DeepCopy()
	ferry.Default() // want specmutation/spec-saved
	metav1.SetMetaDataLabel(&ferry.ObjectMeta, "seen", "true")
	_, err = r.ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func (r *reconciler) finalizerTellsTheObjectWithoutARequest(ctx context.Context, name string) error {
	ferry, err := r.ferries.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	_, err = r.ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func pinToHarbor(pod *corev1.Pod) { pod.Spec.NodeName = "harbor" }

func (r *reconciler) childHasTheNameInTheRequest(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	pod := &corev1.Pod{}
	if err := r.Get(ctx, req.NamespacedName, pod); err != nil {
		return err
	}
	pinToHarbor(pod) // excused specmutation/other-object
	metav1.SetMetaDataLabel(&pod.ObjectMeta, "route", ferry.Spec.Route)
	return r.Update(ctx, pod)
}
