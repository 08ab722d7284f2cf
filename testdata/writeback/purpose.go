package writeback

import (
	"context"
	"maps"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

// faresWithSurcharge changes the spec by accident: nobody means to store that.
func faresWithSurcharge(ferry *api.Ferry) int {
	fares := ferry.Spec.Fares
	maps.Copy(fares, map[string]string{"night": "2"})
	return len(fares)
}

func laterPatchHasItsOwnBaseAndChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	_ = faresWithSurcharge(ferry)
	if err := c.Status().Update(ctx, ferry); err != nil { // excused writeback/later-base writeback/not-needed
		return err
	}
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch)
}

func laterRawPatchIsNotMadeFromTheObject(ctx context.Context, c client.Client, ferry *api.Ferry, body []byte) error {
	_ = faresWithSurcharge(ferry)
	if err := c.Status().Update(ctx, ferry); err != nil { // excused writeback/raw-patch
		return err
	}
	return c.Patch(ctx, ferry, client.RawPatch(types.MergePatchType, body))
}

func laterPatchHasNothingElseToSend(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy()))
}

func saveStatusOntoLatest(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	latest := &api.Ferry{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), latest); err != nil {
		return err
	}
	latest.Status = ferry.Status
	return c.Status().Update(ctx, latest)
}

func statusWasSentOnAnotherObject(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var ferry api.Ferry
	if err := c.Get(ctx, key, &ferry); err != nil {
		return err
	}
	ferry.Status.Trips = 1
	if err := saveStatusOntoLatest(ctx, c, &ferry); err != nil {
		return err
	}
	if err := c.Update(ctx, &ferry); err != nil {
		return err
	}
	return c.Status().Update(ctx, &ferry)
}

func assignRoute(ferry *api.Ferry, routes []string) (changed bool) {
	defer func() { _ = changed }()
	for _, route := range routes {
		if ferry.Spec.Route == "" {
			ferry.Spec.Route, changed = route, true
		}
	}
	return changed
}

func flagLeadsFromTheChangeToItsOwnSave(ctx context.Context, c client.Client, ferry *api.Ferry, routes []string) error {
	if assignRoute(ferry, routes) {
		return c.Update(ctx, ferry)
	}
	if err := c.Status().Update(ctx, ferry); err != nil {
		return err
	}
	return c.Update(ctx, ferry)
}

func drain(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Capacity = 0
	ferry.Status.Trips = ferry.Spec.Capacity
	return c.Status().Update(ctx, ferry)
}

func helperChangedTheSpecForItsOwnUse(ctx context.Context, c client.Client, ferry *api.Ferry) (int32, error) {
	if err := drain(ctx, c, ferry); err != nil { // excused writeback/helper-use
		return 0, err
	}
	return ferry.Spec.Capacity, nil
}

func keepConditions(ctx context.Context, c client.Client, ferry *api.Ferry, phase string) error {
	conditions := ferry.GetConditions()
	if phase == "Sunk" {
		if err := c.Update(ctx, ferry); err != nil {
			return err
		}
	}
	ferry.SetConditions(conditions)
	return c.Status().Update(ctx, ferry)
}

func setterRestoresInAHelperThatIsGivenAConstant(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.MarkReady()
	return keepConditions(ctx, c, ferry, "Sunk")
}

func calleeHasTheFinding(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := laterPatchHasNothingElseToSend(ctx, c, ferry); err != nil { // excused writeback/judged-in-helper
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func fillInFares(ferry *api.Ferry) []error {
	ferry.Spec.Fares["day"] = "1"
	return nil
}

func loopOverResultsShowsNoIntent(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	results := fillInFares(ferry)
	for i := range results {
		if results[i] != nil {
			return results[i]
		}
	}
	if err := c.Status().Update(ctx, ferry); err != nil { // excused writeback/spec-not-for-saving
		return err
	}
	ferry.Annotations["checked"] = "true"
	return c.Update(ctx, ferry)
}

func changeWasSentBeforeCreateOrUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	if err := c.Update(ctx, ferry.DeepCopy()); err != nil {
		return err
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error {
		ferry.Annotations["held"] = "true"
		return nil
	})
	return err
}

func annotateLatest(ctx context.Context, c client.Client, obj client.Object) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(obj), obj); err != nil {
		return err
	}
	obj.SetAnnotations(map[string]string{"scaled": "true"})
	return c.Update(ctx, obj)
}

func helperReadsChangesAndSaves(ctx context.Context, c client.Client, ferry *api.Ferry, storm bool) error {
	if storm {
		_ = faresWithSurcharge(ferry)
		return annotateLatest(ctx, c, ferry) // excused writeback/helper-cycle
	}
	return nil
}

func newObjectHasNoConditionsToEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	for i := range ferry.Status.Conditions {
		ferry.Status.Conditions[i].ObservedGeneration = ferry.Generation
	}
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		if err := c.Update(ctx, ferry); err != nil { // excused writeback/no-entries-yet
			return err
		}
	}
	return c.Status().Update(ctx, ferry)
}

type mutators interface {
	For(existing, desired client.Object) controllerutil.MutateFn
}

var mutatorsByKind map[string]mutators

func mutateFunctionIsOutOfSight(ctx context.Context, c client.Client, desired *api.Ferry) error {
	desired.Spec.Route = "coastal"
	existing := desired.DeepCopy()
	_, err := controllerutil.CreateOrUpdate(ctx, c, existing, mutatorsByKind["Ferry"].For(existing, desired)) // excused writeback/mutate-out-of-sight
	return err
}

func isDocked(ferry *api.Ferry) bool { return ferry.Status.Phase == "Docked" }

func gauge(ferry *api.Ferry) bool { return isDocked(ferry) }

func farReadWantsWhatIsStored(ctx context.Context, c client.Client, key client.ObjectKey, ferry *api.Ferry) bool {
	ferry.Status.Phase = "Docked"
	_ = c.Get(ctx, key, ferry) // excused writeback/far-read
	return gauge(ferry)
}

func dropNote(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	delete(ferry.Annotations, "note")
	return c.Update(ctx, ferry)
}

// The helper saves for the annotation's sake, although it stands in the branch of the spec change.
func specChangeInTheBranchOfAMetadataHelper(ctx context.Context, c client.Client, ferry *api.Ferry, exists bool) error {
	if exists {
		ferry.Spec.Capacity = 0
		if err := c.Status().Update(ctx, ferry); err != nil {
			return err
		}
		return dropNote(ctx, c, ferry)
	}
	return nil
}

// placement: writeback/finalizer-round
func statusOfAnObjectThatIsLetGo(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	defer func() { _ = c.Status().Update(ctx, ferry) }()
	ferry.Status.Phase = "Scrapped"
	controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry) // excused writeback/finalizer-round
}

// limit: a flag is not followed through a pointer, or through a closure that sets it
func deferredSaveIsSwitchedOff(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	isNeeded := true
	defer func() {
		if isNeeded {
			_ = c.Status().Update(ctx, ferry)
		}
	}()
	ferry.Status.Phase = "Checking"
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		isNeeded = false
		return c.Update(ctx, ferry) // excused writeback/not-needed
	}
	return nil
}

// placement: writeback/note-not-for-saving
func restart(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Restarting"
	if err := c.Status().Update(ctx, ferry); err != nil {
		return err
	}
	delete(ferry.Annotations, "restart")
	return c.Update(ctx, ferry)
}

// placement: writeback/note-not-for-saving
func annotationWouldOnlyRideAlong(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Annotations["version"] = "2"
	return restart(ctx, c, ferry) // excused writeback/note-not-for-saving
}

// placement: writeback/finalizer-round
func roundEndsWithANewFinalizer(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	defer func() { _ = c.Status().Update(ctx, ferry) }()
	ferry.Status.Phase = "Known"
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return c.Update(ctx, ferry) // excused writeback/finalizer-round
	}
	return nil
}
