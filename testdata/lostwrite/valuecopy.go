package lostwrite

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/listers"
	"fixtures/lostwrite/tuning"
)

// limit: a copy that a closure or a helper keeps counts as used.
func rangeVariableUnsafe(pod *corev1.Pod, image string) {
	for _, container := range pod.Spec.Containers {
		if container.Image != image {
			container.Image = image // want lostwrite/value-copy
		}
	}
}

func rangeByIndex(pod *corev1.Pod, image string) {
	for i := range pod.Spec.Containers {
		pod.Spec.Containers[i].Image = image
	}
}

// limit: a copy that a closure or a helper keeps counts as used.
func appendsToRangeVariableUnsafe(ferry *api.Ferry, lanes []string) {
	for _, deck := range ferry.Spec.Decks {
		for _, lane := range lanes {
			deck.Lanes = append(deck.Lanes, lane) // want lostwrite/value-copy
		}
	}
}

// limit: a copy that a closure or a helper keeps counts as used.
func nilPointerFilledOnTheCopyUnsafe(ferry *api.Ferry) {
	for _, deck := range ferry.Spec.Decks {
		if deck.Ramp == nil {
			deck.Ramp = &api.Ramp{} // want lostwrite/value-copy
		}
		deck.Ramp.Lowered = true
	}
}

func writeThroughExistingPointer(ferry *api.Ferry) {
	for _, deck := range ferry.Spec.Decks {
		if deck.Ramp != nil {
			deck.Ramp.Lowered = true
		}
	}
}

func copyIsPointedAtSharedMemory(ferry *api.Ferry, ramp *api.Ramp) {
	for _, deck := range ferry.Spec.Decks {
		deck.Ramp = ramp
		deck.Ramp.Lowered = true
	}
}

func sliceOfPointers(decks []*api.Deck) {
	for _, deck := range decks {
		deck.Name = "upper"
	}
}

func copyIsStoredBack(ferry *api.Ferry) {
	for i, deck := range ferry.Spec.Decks {
		deck.Name = "upper" // excused lostwrite/copy-is-used
		ferry.Spec.Decks[i] = deck
	}
}

// limit: a copy that a closure or a helper keeps counts as used.
func copyIsStoredBackTooEarlyUnsafe(ferry *api.Ferry) {
	for i, deck := range ferry.Spec.Decks {
		ferry.Spec.Decks[i] = deck
		deck.Name = "upper" // want lostwrite/value-copy
	}
}

func copyIsNormalisedAndCompared(pod *corev1.Pod, wanted corev1.Container) bool {
	for _, container := range pod.Spec.Containers {
		container.Image = wanted.Image
		if reflect.DeepEqual(container, wanted) {
			return true
		}
	}
	return false
}

func addressOfCopyIsKeptFirst(ferry *api.Ferry) (decks []*api.Deck) {
	for _, deck := range ferry.Spec.Decks {
		decks = append(decks, &deck)
		deck.Name = "upper"
	}
	return decks
}

// limit: a copy that a closure or a helper keeps counts as used.
func copyIsChangedAndOriginalSavedUnsafe(ctx context.Context, c client.Client, list *api.FerryList) error {
	for i, ferry := range list.Items {
		ferry.Spec.Paused = true // want lostwrite/value-copy
		if err := c.Update(ctx, &list.Items[i]); err != nil {
			return err
		}
	}
	return nil
}

func copyIsChangedAndSaved(ctx context.Context, c client.Client, list *api.FerryList) error {
	for _, ferry := range list.Items {
		ferry.Spec.Paused = true
		if err := c.Update(ctx, &ferry); err != nil {
			return err
		}
	}
	return nil
}

// limit: a copy that a closure or a helper keeps counts as used.
func elementEditedByHelperInAnotherPackageUnsafe(pod *corev1.Pod) {
	container := pod.Spec.Containers[0]
	tuning.Pin(&container, "v2") // want lostwrite/value-copy
}

func helperEditsAndAnswers(pod *corev1.Pod) bool {
	container := pod.Spec.Containers[0]
	return tuning.IsPinnedOnceTrimmed(&container)
}

// limit: a copy that a closure or a helper keeps counts as used.
func setterOnRangeVariableUnsafe(list *api.FerryList) {
	for _, ferry := range list.Items {
		ferry.SetFinalizers(nil) // want lostwrite/value-copy
	}
}

// limit: a copy that a closure or a helper keeps counts as used.
func parameterByValueNoEdit(status api.FerryStatus) {
	status.Phase = "Docked" // want lostwrite/value-copy
}

// limit: a copy that a closure or a helper keeps counts as used.
func elementOfCachedObjectNoEdit(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	for _, deck := range ferry.Spec.Decks {
		deck.Name = "upper" // want lostwrite/value-copy
	}
}

type passenger struct{ seat int }

func structOfNoAPIObject(passengers []passenger) {
	for _, p := range passengers {
		p.seat = 1
	}
}

// placement: lostwrite/tidied-copy
func valueIsMovedOutOfTheCopy(ferry *api.Ferry) (lanes []string) {
	for _, deck := range ferry.Spec.Decks {
		lanes = append(lanes, deck.Lanes...)
		deck.Lanes = nil // excused lostwrite/tidied-copy
	}
	return lanes
}

// limit: a copy that a closure or a helper keeps counts as used.
func fieldIsClearedInTheCopy(ferry *api.Ferry) {
	for _, deck := range ferry.Spec.Decks {
		if deck.Ramp != nil {
			deck.Ramp = nil // want lostwrite/value-copy
		}
	}
}

// placement: lostwrite/also-in-list
func elementIsChangedToo(ferry *api.Ferry) {
	for i, deck := range ferry.Spec.Decks {
		deck.Name = "upper" // excused lostwrite/also-in-list
		ferry.Spec.Decks[i].Name = "upper"
	}
}

// limit: a copy that a closure or a helper keeps counts as used.
func elementOfAnotherListIsChanged(ferry, twin *api.Ferry) {
	for i, deck := range ferry.Spec.Decks {
		deck.Name = "upper" // want lostwrite/value-copy
		twin.Spec.Decks[i].Name = "upper"
	}
}
