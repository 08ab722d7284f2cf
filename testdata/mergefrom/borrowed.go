package mergefrom

import (
	"context"
	"maps"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// placement: mergefrom/borrowed-map
func labelCrew(ferry *api.Ferry, crew map[string]string) {
	labels := ferry.Labels
	labels["role"] = "crew"
	maps.Copy(crew, labels)
}

func labelsAreBorrowedToBeCopied(ctx context.Context, c client.Client, ferry *api.Ferry, crew map[string]string) error {
	labelCrew(ferry, crew)
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // excused mergefrom/borrowed-map
}

func withLabels(labels map[string]string) func(*api.Tug) {
	return func(tug *api.Tug) { tug.Labels = labels }
}

// placement: mergefrom/borrowed-map
func newEscort(ferry *api.Ferry, build func(func(*api.Tug))) {
	labels := ferry.Labels
	labels["escorts"] = ferry.Name
	build(withLabels(labels))
}

func labelsAreBorrowedForAnOption(ctx context.Context, c client.Client, ferry *api.Ferry, build func(func(*api.Tug))) error {
	newEscort(ferry, build)
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // excused mergefrom/borrowed-map
}

func relabelled(current *api.Ferry) *api.Ferry {
	updated := &api.Ferry{ObjectMeta: current.ObjectMeta, Spec: current.Spec}
	updated.Labels["pier"] = "north"
	return updated
}

func targetBorrowsTheLabelsOfTheBase(ctx context.Context, c client.Client, current *api.Ferry) error {
	return c.Patch(ctx, relabelled(current), client.MergeFrom(current)) // want mergefrom/shallow-base
}
