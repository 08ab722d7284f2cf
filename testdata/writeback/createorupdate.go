package writeback

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/yaml"

	"fixtures/api"
)

func desiredStateInLiteralWithEmptyMutate(ctx context.Context, c client.Client, last string) error {
	timetable := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: "harbor", Name: "timetable"},
		Data:       map[string]string{"last": last},
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, timetable, func() error { return nil }) // want writeback/create-or-update
	return err
}

func desiredStateInMutate(ctx context.Context, c client.Client, last string) error {
	timetable := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "harbor", Name: "timetable"}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, timetable, func() error {
		timetable.Data = map[string]string{"last": last}
		return nil
	})
	return err
}

func desiredStateAssignedBeforeCreateOrPatch(ctx context.Context, c client.Client, route string) error {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Namespace: "harbor", Name: "dawn"}}
	ferry.Spec.Route = route
	_, err := controllerutil.CreateOrPatch(ctx, c, ferry, func() error { // want writeback/create-or-update
		return nil
	})
	return err
}

func mutateSetsOnlyTheOwner(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	fares := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: ferry.Namespace, Name: ferry.Name}}
	fares.Data = ferry.Spec.Fares
	_, err := controllerutil.CreateOrUpdate(ctx, c, fares, func() error { // want writeback/create-or-update
		return controllerutil.SetControllerReference(ferry, fares, c.Scheme())
	})
	return err
}

func newFerry(route string) *api.Ferry {
	return &api.Ferry{
		ObjectMeta: metav1.ObjectMeta{Namespace: "harbor", Name: route},
		Spec:       api.FerrySpec{Route: route},
	}
}

func desiredStateFromConstructorWithNilMutate(ctx context.Context, c client.Client) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, newFerry("coastal"), nil) // want writeback/create-or-update
	return err
}

func mutateCopiesFromAnAlias(ctx context.Context, c client.Client) error {
	desired := newFerry("coastal")
	ferry := desired
	_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error { // want writeback/create-or-update
		ferry.Spec = desired.Spec
		return nil
	})
	return err
}

func mutateCopiesFromSavedSpec(ctx context.Context, c client.Client) error {
	ferry := newFerry("coastal")
	spec := ferry.Spec
	_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error { // excused writeback/reconciled
		ferry.Spec = spec
		return nil
	})
	return err
}

func mutateCopiesFromDeepCopy(ctx context.Context, c client.Client) error {
	desired := newFerry("coastal")
	ferry := desired.DeepCopy()
	_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error {
		ferry.Spec = desired.Spec
		return nil
	})
	return err
}

func mutateRebindsTheVariable(ctx context.Context, c client.Client) error {
	ferry := newFerry("coastal")
	_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error { // want writeback/create-or-update
		ferry = newFerry("coastal")
		return nil
	})
	return err
}

var standbyFerry = &api.Ferry{
	ObjectMeta: metav1.ObjectMeta{Namespace: "harbor", Name: "standby"},
	Spec:       api.FerrySpec{Capacity: 50},
}

func keepAsItIs() error { return nil }

func desiredStateInPackageVariable(ctx context.Context, c client.Client) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, standbyFerry, keepAsItIs) // want writeback/create-or-update
	return err
}

func desiredStateDecodedFromManifest(ctx context.Context, c client.Client, manifest []byte) error {
	u := &unstructured.Unstructured{}
	if err := yaml.Unmarshal(manifest, u); err != nil {
		return err
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, u, keepAsItIs) // want writeback/create-or-update
	return err
}

func ensure(ctx context.Context, c client.Client, obj client.Object) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, obj, func() error { return nil })
	return err
}

func desiredStateGivenToHelper(ctx context.Context, c client.Client) error {
	return ensure(ctx, c, newFerry("coastal")) // want writeback/create-or-update
}

func bareNamespaceGivenToHelper(ctx context.Context, c client.Client) error {
	return ensure(ctx, c, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "harbor"}})
}

func bareServiceAccountWithEmptyMutate(ctx context.Context, c client.Client) error {
	account := &corev1.ServiceAccount{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ServiceAccount"},
		ObjectMeta: metav1.ObjectMeta{Namespace: "harbor", Name: "crew"},
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, account, func() error { return nil })
	return err
}

func onlyIdentitySetOnUnstructured(ctx context.Context, c client.Client) error {
	u := &unstructured.Unstructured{}
	u.SetGroupVersionKind(api.GroupVersion.WithKind("Ferry"))
	u.SetNamespace("harbor")
	u.SetName("dawn")
	_, err := controllerutil.CreateOrUpdate(ctx, c, u, func() error {
		return unstructured.SetNestedField(u.Object, "coastal", "spec", "route")
	})
	return err
}

func mutateIsUnknown(ctx context.Context, c client.Client, mutate func(*api.Ferry) error) error {
	ferry := newFerry("coastal")
	_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error { return mutate(ferry) })
	return err
}

func desiredSpecInLiteral(ctx context.Context, c client.Client, route string) error {
	ferry := api.Ferry{
		ObjectMeta: metav1.ObjectMeta{Namespace: "harbor", Name: route},
		Spec:       api.FerrySpec{Route: route, Capacity: 50},
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, &ferry, func() error { // want writeback/create-or-update
		return nil
	})
	return err
}

func upsertWith(ctx context.Context, c client.Client, ferry *api.Ferry, mutate controllerutil.MutateFn) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, mutate)
	return err
}

func mutateComesFromCodeOutOfSight(ctx context.Context, c client.Client, mutatorOf func(*api.Ferry) controllerutil.MutateFn) error {
	ferry := newFerry("coastal")
	return upsertWith(ctx, c, ferry, mutatorOf(ferry))
}

func desiredObjectIsTheOneThatIsRead(ctx context.Context, c client.Client) error {
	desired := newFerry("coastal")
	ferry := desired
	_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error { // want writeback/create-or-update
		ferry.Spec = desired.Spec
		return nil
	})
	return err
}

func getOfTheCallErasesTheStatusNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Planned"
	if _, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error { // want writeback/erased
		controllerutil.AddFinalizer(ferry, api.Finalizer)
		return nil
	}); err != nil {
		return err
	}
	return c.Status().Update(ctx, ferry)
}

type guardedSyncer struct {
	client client.Client
	object client.Object
	mutate func() error
}

func (s *guardedSyncer) guarded() controllerutil.MutateFn {
	return func() error {
		if err := s.mutate(); err != nil {
			return err
		}
		s.object.SetAnnotations(map[string]string{"synced": "true"})
		return nil
	}
}

func (s *guardedSyncer) sync(ctx context.Context) error {
	_, err := controllerutil.CreateOrUpdate(ctx, s.client, s.object, s.guarded())
	return err
}

func closureOfAMethodCallsTheMutateFunctionInAField(ctx context.Context, c client.Client, data map[string]string) error {
	sign := &corev1.ConfigMap{Data: data}
	syncer := &guardedSyncer{c, sign, func() error {
		sign.Data = data
		return nil
	}}
	return syncer.sync(ctx) // excused writeback/reconciled
}

func podIsOnlyMeantToBeCreated(ctx context.Context, c client.Client, image string) error {
	survey := &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{Image: image}}}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, survey, func() error { return nil }) // excused writeback/runs-once
	return err
}
