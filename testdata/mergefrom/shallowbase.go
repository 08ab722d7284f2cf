package mergefrom

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func shallowBaseMapWrite(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	ferry.Labels["pier"] = "north"
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func shallowBaseMapDelete(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	delete(ferry.Annotations, "hold")
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func shallowBaseSetMetaDataLabel(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	metav1.SetMetaDataLabel(&ferry.ObjectMeta, "pier", "north")
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

// The patch is right only for a ferry that has no labels yet.
func shallowBaseMapAllocatedIfNil(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	if ferry.Labels == nil {
		ferry.Labels = map[string]string{}
	}
	ferry.Labels["pier"] = "north"
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func shallowBaseMapReplaced(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	ferry.Labels = map[string]string{}
	ferry.Labels["pier"] = "north"
	return c.Patch(ctx, ferry, client.MergeFrom(&base))
}

func shallowBaseWithItsOwnMap(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	base.Labels = maps.Clone(ferry.Labels)
	ferry.Labels["pier"] = "north"
	return c.Patch(ctx, ferry, client.MergeFrom(&base))
}

func shallowBaseScalars(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	ferry.Spec.Paused = true
	ferry.Spec.Schedule.Last = "23:00"
	return c.Patch(ctx, ferry, client.MergeFrom(&base))
}

func shallowBaseScalarAndMapWrite(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	ferry.Spec.Paused = true
	ferry.Spec.Fares["adult"] = "12"
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func shallowBaseElementWrite(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	ferry.Spec.Decks[0].Name = "upper"
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func shallowBaseSetStatusCondition(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	meta.SetStatusCondition(&ferry.Status.Conditions, api.Ready(metav1.ConditionTrue))
	return c.Status().Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func shallowBaseRemoveStatusCondition(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	meta.RemoveStatusCondition(&ferry.Status.Conditions, "Ready")
	return c.Status().Patch(ctx, ferry, client.MergeFrom(&base))
}

func shallowBaseSliceRefilled(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	ferry.Spec.Stops = append(ferry.Spec.Stops[:0], "north", "south")
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func shallowBaseAppend(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	ferry.Spec.Stops = append(ferry.Spec.Stops, "north")
	return c.Patch(ctx, ferry, client.MergeFrom(&base))
}

func shallowBaseAddFinalizer(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Patch(ctx, ferry, client.MergeFrom(&base))
}

// Compacting the shared list corrupts the base, and the server removes another
// finalizer than the one named.
func shallowBaseRemoveFinalizerInStrategicPatch(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	base := *pod
	controllerutil.RemoveFinalizer(pod, api.Finalizer)
	return c.Patch(ctx, pod, client.StrategicMergeFrom(&base)) // want mergefrom/shallow-base
}

// The list gets shorter, so a JSON merge patch sends the whole of it.
func shallowBaseRemoveFinalizerInMergePatch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // excused mergefrom/sent-along
}

func shallowBasePointeeWrite(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	*ferry.Spec.Crew = 8
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func shallowBasePointerReplaced(ctx context.Context, c client.Client, ferry *api.Ferry, crew int32) error {
	base := *ferry
	ferry.Spec.Crew = &crew
	return c.Patch(ctx, ferry, client.MergeFrom(&base))
}

func shallowBaseOfUnstructured(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	base := *u
	u.SetLabels(map[string]string{"pier": "north"})
	return c.Patch(ctx, u, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func shallowBaseTypedSetter(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	ferry.SetLabels(map[string]string{"pier": "north"})
	return c.Patch(ctx, ferry, client.MergeFrom(&base))
}

func shallowTargetMapWrite(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	changed := *ferry
	changed.Spec.Fares["adult"] = "12"
	return c.Patch(ctx, &changed, client.MergeFrom(ferry)) // want mergefrom/shallow-base
}

func statusStructCopyEditsTheBaseToo(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	changed := ferry.DeepCopy()
	status := ferry.Status
	status.Conditions[0].Reason = "Retried"
	changed.Status = status
	return c.Status().Patch(ctx, changed, client.MergeFrom(ferry)) // want mergefrom/shallow-base
}

func statusStructCopyEditedBeforeSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	status := ferry.Status
	status.Conditions[0].Reason = "Retried"
	base := ferry.DeepCopy()
	ferry.Status = status
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base)) // want mergefrom/late-base
}

func statusDeepCopyEditedBeforeSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	status := ferry.Status.DeepCopy()
	status.Conditions[0].Reason = "Retried"
	base := ferry.DeepCopy()
	ferry.Status = *status
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base))
}

func deepBaseGivenTheLiveSlice(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	base.Status.Conditions = ferry.Status.Conditions
	ferry.Status.MarkReady()
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base)) // want mergefrom/shallow-base
}

func metadataSharedOnPurpose(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := &api.Ferry{ObjectMeta: ferry.ObjectMeta, Status: *ferry.Status.DeepCopy()}
	ferry.Status.MarkReady()
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base))
}

func patchStatusTo(ctx context.Context, c client.Client, ferry *api.Ferry, status api.FerryStatus) error {
	target := ferry.DeepCopy()
	target.Status = status
	return c.Status().Patch(ctx, target, client.MergeFrom(ferry))
}

func newStatusSharesItsListWithTheBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	status := ferry.Status
	if len(status.Visited) == 0 {
		status = api.FerryStatus{Visited: []string{""}}
	}
	status.Visited[0] = "north"
	return patchStatusTo(ctx, c, ferry, status) // want mergefrom/shallow-base
}

func patchConditionsSince(ctx context.Context, c client.Client, ferry *api.Ferry, original []metav1.Condition) error {
	current := ferry.GetConditions()
	if ferry.Spec.Paused {
		if err := c.Update(ctx, ferry); err != nil {
			return err
		}
	}
	base := ferry.DeepCopy()
	base.SetConditions(original)
	ferry.SetConditions(current)
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base))
}

func savedSliceIsInstalledInTheBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	original := ferry.GetConditions()
	ferry.Status.Conditions[0].Reason = "Late"
	return patchConditionsSince(ctx, c, ferry, original) // want mergefrom/shallow-base
}

// limit: a test of a field says nothing of it in another function
func mapIsReplacedOnlyIfMissing(ctx context.Context, c client.Client, ferry *api.Ferry, pier string) error {
	wanted := map[string]string{"pier": pier}
	before := *ferry
	if ferry.Labels == nil {
		ferry.Labels = wanted
	} else {
		maps.Copy(ferry.Labels, wanted)
	}
	return c.Patch(ctx, ferry, client.MergeFrom(&before)) // want mergefrom/shallow-base
}

func setDeck(ferry *api.Ferry, deck api.Deck) {
	for i := range ferry.Spec.Decks {
		if ferry.Spec.Decks[i].Name == deck.Name {
			ferry.Spec.Decks[i] = deck
			return
		}
	}
	ferry.Spec.Decks = append(ferry.Spec.Decks, deck)
}

func eachCallMayEditInPlaceOrAppend(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	before := *ferry
	setDeck(ferry, api.Deck{Name: "upper"})
	setDeck(ferry, api.Deck{Name: "lower"})
	return c.Patch(ctx, ferry, client.MergeFrom(&before)) // want mergefrom/shallow-base
}

func upgradedOrAsItIs(ferry *api.Ferry, phase string) *api.Ferry {
	if ferry.Status.Phase == phase {
		return ferry
	}
	upgraded := ferry.DeepCopy()
	upgraded.Status.Phase = phase
	return upgraded
}

func targetIsTheBaseOrItsChangedCopy(ctx context.Context, c client.Client, ferry *api.Ferry, phase string) error {
	upgraded := upgradedOrAsItIs(ferry, phase)
	status, patch := upgraded.Status, client.MergeFrom(ferry)
	if err := c.Patch(ctx, upgraded, patch); err != nil {
		return err
	}
	upgraded.Status = status
	return c.Status().Patch(ctx, upgraded, patch)
}

func upgrade(ctx context.Context, c client.Client, ferry *api.Ferry, phase string) (*api.Ferry, error) {
	upgraded := upgradedOrAsItIs(ferry, phase)
	status, patch := upgraded.Status, client.MergeFrom(ferry)
	if err := c.Patch(ctx, upgraded, patch); err != nil {
		return nil, err
	}
	upgraded.Status = status
	return upgraded, c.Status().Patch(ctx, upgraded, patch)
}

func statusIsSavedAgainAfterSuchAnUpgrade(ctx context.Context, c client.Client, ferry *api.Ferry, phase string) error {
	upgraded, err := upgrade(ctx, c, ferry, phase)
	if err != nil {
		return err
	}
	upgraded.Status.Trips = 0
	return c.Status().Update(ctx, upgraded)
}
