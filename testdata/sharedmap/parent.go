package sharedmap

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
	"fixtures/api/listers"
	"fixtures/api/v1beta1"
	"fixtures/sharedmap/parts"
)

func childTakesItsOwnersMapUnsafe(ferry *api.Ferry) *corev1.ConfigMap {
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Annotations: ferry.Spec.Template.Annotations}}
	if ticket.Annotations == nil {
		ticket.Annotations = map[string]string{}
	}
	ticket.Annotations["route"] = ferry.Spec.Route // want sharedmap/parent
	return ticket
}

// placement: sharedmap/meant-for-owner
func mapIsWrittenBeforeTheChildGetsItUnsafe(ferry *api.Ferry) *corev1.ConfigMap {
	labels := ferry.Labels
	labels["ferry"] = ferry.Name // want sharedmap/parent
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: labels}}
}

func helperMergesIntoTheOwnersMapUnsafe(ferry *api.Ferry, more map[string]string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: parts.Merged(ferry.Labels, more)}} // want sharedmap/parent
}

// limit: a child that the function only passes on by value is not seen to hold anything.
func childIsACopyOfATemplateUnsafe(set *appsv1.StatefulSet, pod string) corev1.PersistentVolumeClaim {
	claim := set.Spec.VolumeClaimTemplates[0]
	claim.Labels["pod"] = pod // want sharedmap/parent
	return claim
}

func childOnlyBorrows(ferry *api.Ferry) *corev1.ConfigMap {
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: ferry.Labels}}
	ticket.Name = ferry.Name
	return ticket
}

func ownerIsChangedOnPurpose(ferry *api.Ferry) *corev1.ConfigMap {
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: ferry.Labels}}
	ferry.Labels["ticket"] = "sold" // excused sharedmap/meant-for-owner
	return ticket
}

func newStateOfTheSameObject(ferry *api.Ferry) *api.Ferry {
	next := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Labels: ferry.Labels}}
	next.Labels["pier"] = "north" // excused sharedmap/same-kind
	return next
}

// placement: sharedmap/private-owner
func ownerIsReadHereAndNeverSaved(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: ferry.Labels}}
	ticket.Labels["ferry"] = key.Name // excused sharedmap/private-owner
	return c.Create(ctx, ticket)
}

func ownerIsReadHereAndSavedUnsafe(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: ferry.Labels}}
	ticket.Labels["ferry"] = key.Name // want sharedmap/parent
	if err := c.Create(ctx, ticket); err != nil {
		return err
	}
	return c.Update(ctx, ferry)
}

func receiptFor(ferry *api.Ferry) *corev1.ConfigMap {
	receipt := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: ferry.Labels}}
	receipt.Labels["paid"] = ferry.Name // excused sharedmap/other-rule
	return receipt
}

func ownerIsCached(lister listers.FerryNamespaceLister) *corev1.ConfigMap {
	ferry, _ := lister.Get("dawn")
	return receiptFor(ferry) // want informercopy/cache-write
}

// placement: sharedmap/restated
func mutatePutsBackTheDesiredState(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	fares := &corev1.ConfigMap{Data: ferry.Spec.Fares}
	desired := fares.DeepCopy()
	_, err := controllerutil.CreateOrUpdate(ctx, c, fares, func() error {
		maps.Copy(fares.Data, desired.Data) // excused sharedmap/restated
		return nil
	})
	return err
}

func childIsMadeFromAnotherChild(ferry *api.Ferry) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: mapIsWrittenBeforeTheChildGetsItUnsafe(ferry).ObjectMeta} // excused sharedmap/judged-in-helper
}

func olderVersionSharesTheMetadata(ferry *api.Ferry, older *v1beta1.Ferry) {
	older.ObjectMeta = ferry.ObjectMeta
	older.Annotations["crew"] = "3" // excused sharedmap/conversion
}

func contentIsConvertedFromATypedObject(ferry *api.Ferry) (*unstructured.Unstructured, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(ferry)
	u := &unstructured.Unstructured{Object: content}
	u.SetName(ferry.Name + "-twin") // excused sharedmap/same-kind
	return u, err
}
