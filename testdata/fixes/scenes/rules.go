package scenes

import (
	"context"
	"maps"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/listers"
)

func defaultOnlyOnRequestUnsafe(ctx context.Context, c client.Client, req reconcile.Request, isFirst bool) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	if isFirst {
		ferry.Default() // want specmutation/spec-saved
	}
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func statusIsWrittenAfterTheReplyUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	ferry.Status.Trips++
	return c.Status().Update(ctx, ferry)
}

func equalityLeadsToTheSaveUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	old := ferry.Labels
	ferry.Labels["pier"] = "north"
	if maps.Equal(old, ferry.Labels) { // want aliascompare/always-equal
		return c.Update(ctx, ferry)
	}
	return nil
}

func objectIsReadAfterTheSetterUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured) (int, error) {
	labels := u.GetLabels()
	labels["pier"] = "north" // want lostwrite/copy-write
	return len(u.GetLabels()), c.Update(ctx, u)
}

type roster struct {
	lister  listers.FerryNamespaceLister
	ferries clientset.FerryInterface
}

func (r *roster) cacheHasAnotherReaderUnsafe(ctx context.Context) error {
	ferry, err := r.lister.Get("dawn")
	if err != nil {
		return err
	}
	ferry.Status.Phase = "Ready" // want informercopy/cache-write
	_, err = r.ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func guardFindsTheChangeUnsafe(ctx context.Context, lister listers.FerryNamespaceLister, ferries clientset.FerryInterface) error {
	ferry, err := lister.Get("dawn")
	if err != nil || ferry.Status.Phase == "Ready" {
		return err
	}
	ferry.Status.Phase = "Ready" // want informercopy/cache-write
	_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func defaultIsReadBesideTheSaveUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (int32, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return 0, err
	}
	spec := &ferry.Spec
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil || spec.Capacity == 0 {
		return 0, err
	}
	return spec.Capacity, nil
}

func baseIsChangedToForceAFieldUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	base.Spec.Capacity = -1
	return c.Patch(ctx, ferry, client.MergeFrom(base)) // want mergefrom/swapped
}

func changeIsReadThroughACopyOfTheSpecUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	spec := ferry.Spec
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	ferry.Spec.Fares["adult"] = "9"
	fare := spec.Fares["adult"]
	return fare, c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

type buoy struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec   buoySpec
	Status buoyStatus
}

func (b *buoy) DeepCopyObject() runtime.Object { panic("not used") }

type buoySpec struct {
	Colour string `json:"colour"`
}

func (s *buoySpec) DeepCopy() *buoySpec {
	out := *s
	return &out
}

type buoyStatus struct {
	Peers []peer `json:"peers"`
}

type peer struct {
	State   string     `json:"state"`
	Address netip.Addr `json:"address"`
}

func (s *buoyStatus) DeepCopy() *buoyStatus {
	out := *s
	out.Peers = slices.Clone(s.Peers)
	return &out
}

func comparisonMeetsAnUnexportedFieldUnsafe(b *buoy, state string) bool {
	old := b.Status
	b.Status.Peers[0].State = state
	return equality.Semantic.DeepEqual(old, b.Status) // want aliascompare/always-equal
}

func copyIsWrittenInTwoBlocksUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured, release bool) error {
	labels := u.GetLabels()
	labels["pier"] = "north" // want lostwrite/copy-write
	if release {
		delete(labels, "hold") // want lostwrite/copy-write
	}
	return c.Update(ctx, u)
}

func callbackPrecedesAPatchWithoutLockUnsafe(ctx context.Context, c client.Client, key client.ObjectKey, launch func(string)) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	patch := client.MergeFrom(ferry)
	ferry.Status.Phase = "Launching"
	launch(ferry.Name)
	return c.Status().Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func conditionIsSetTwiceUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	meta.SetStatusCondition(&ferry.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse})
	meta.SetStatusCondition(&ferry.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue})
	return c.Status().Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func fieldIsReadAboveItsDefaultUnsafe(ctx context.Context, c client.Client, req reconcile.Request, publish func(string)) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	publish(ferry.Spec.Route)
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func emptyFieldMarksTheFirstRoundUnsafe(ctx context.Context, c client.Client, req reconcile.Request, announce func(string)) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	if ferry.Spec.Route == "" {
		ferry.Spec.Route = "coastal" // want specmutation/spec-saved
		announce(ferry.Name)
	}
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func specIsReadBesideAStatusSaveUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (int32, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return 0, err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil {
		return 0, err
	}
	return ferry.Spec.Capacity, c.Status().Update(ctx, ferry)
}

func routeIsTheCallersVersionUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, route string) error {
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	ferry.Spec.Route = route
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func passesTheVersion(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return routeIsTheCallersVersionUnsafe(ctx, c, ferry, ferry.ResourceVersion)
}

func differenceEndsThePollingUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) (bool, error) {
	old := ferry.Labels
	ferry.Labels["pier"] = "north"
	if !maps.Equal(old, ferry.Labels) { // want aliascompare/always-equal
		return false, c.Update(ctx, ferry)
	}
	return true, nil
}

func twoFieldsMustAgreeUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Schedule.First = "06"
	ferry.Spec.Schedule.Last = "09"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func finalizerIsAddedOrRemovedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	if !controllerutil.ContainsFinalizer(ferry, api.Finalizer) {
		controllerutil.AddFinalizer(ferry, api.Finalizer)
	} else {
		controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	}
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func secondSaveMayBeLeftOutUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, commits bool) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil || !commits { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func objectGoesToAnotherClusterUnsafe(ctx context.Context, hub, edge client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := hub.Get(ctx, key, ferry); err != nil {
		return err
	}
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return edge.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func finalizerMayComeTooLateUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func emptyValueWouldBeSentUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	b := &buoy{}
	if err := c.Get(ctx, req.NamespacedName, b); err != nil {
		return err
	}
	if b.Spec.Colour == "" {
		b.Spec.Colour = "red" // want specmutation/spec-saved
	}
	controllerutil.AddFinalizer(b, api.Finalizer)
	return c.Update(ctx, b)
}

func twoFieldsShareAMapUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	ferry.Annotations = ferry.Labels
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func gotoPassesTheCopyUnsafe(ctx context.Context, lister listers.FerryNamespaceLister, ferries clientset.FerryInterface, keepsRoute bool) error {
	ferry, err := lister.Get("ada")
	if err != nil {
		return err
	}
	if keepsRoute {
		goto save
	}
	ferry.Spec.Route = "yard" // want informercopy/cache-write
save:
	_, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func fillInOneField(ferry *api.Ferry) {
	switch {
	case ferry.Spec.Route == "":
		ferry.Spec.Route = "coastal"
	case ferry.Spec.Capacity == 0:
		ferry.Spec.Capacity = 100
	}
}

func oneDefaultWaitsForAnotherUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	fillInOneField(ferry) // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func listIsDroppedForTheRequestUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Stops = nil
	if err := c.Status().Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Update(ctx, ferry)
}

func restoredPointerLeadsToAVariableUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, crew int32) error {
	ferry.Spec.Crew = &crew
	if err := c.Status().Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Update(ctx, ferry)
}

func lockedListMayHaveNewerFieldsUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	ferry.Spec.Decks[0].Name = "car"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func roundGoesOnWithoutDefaultsUnsafe(ctx context.Context, c client.Client, req reconcile.Request, failure error) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	if failure == nil {
		ferry.Default() // want specmutation/spec-saved
	}
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func extendNote(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return callerFeedsTheValueBackUnsafe(ctx, c, ferry, ferry.Annotations["note"]+".")
}

func callerFeedsTheValueBackUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, note string) error {
	old := ferry.Annotations
	ferry.Annotations["note"] = note
	if maps.Equal(old, ferry.Annotations) { // want aliascompare/always-equal
		return nil
	}
	return c.Update(ctx, ferry)
}

func structMayHoldMoreThanIsStoredUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, name string) error {
	old := ferry.Spec
	ferry.Spec.Decks[0] = api.Deck{Name: name}
	if equality.Semantic.DeepEqual(old, ferry.Spec) { // want aliascompare/always-equal
		return nil
	}
	return c.Update(ctx, ferry)
}

const tariff = "day"

func nameInThePathIsShadowedNoEdit(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	fares, _, err := unstructured.NestedStringMap(u.Object, "spec", tariff)
	if err != nil {
		return err
	}
	const tariff = "night"
	fares["child"] = tariff // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func clearedFieldMayHaveADefaultUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Capacity = 0
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func statusFollowsAnOutdatedSpecUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if !ferry.Spec.Paused {
		return nil
	}
	patch := client.MergeFrom(ferry)
	ferry.Status.Phase = "LaidUp"
	return c.Status().Patch(ctx, ferry, patch) // want mergefrom/same-base
}
