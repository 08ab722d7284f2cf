package mergefrom

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

type reconciler struct {
	client.Client

	ferry *api.Ferry
}

func (r *reconciler) sameBaseThroughEmbeddedClient(ctx context.Context) error {
	patch := client.MergeFrom(r.ferry)
	r.ferry.Spec.Paused = true
	return r.Patch(ctx, r.ferry, patch) // want mergefrom/same-base
}

func (r *reconciler) snapshotThroughEmbeddedClient(ctx context.Context) error {
	patch := client.MergeFrom(r.ferry.DeepCopy())
	r.ferry.Spec.Paused = true
	return r.Patch(ctx, r.ferry, patch)
}

type harborClient interface {
	client.Client
	Harbor() string
}

func sameBaseThroughEmbeddingInterface(ctx context.Context, c harborClient, ferry *api.Ferry) error {
	ferry.Spec.Route = c.Harbor()
	return c.Patch(ctx, ferry, client.MergeFrom(ferry)) // want mergefrom/same-base
}

func sameBaseThroughWriter(ctx context.Context, w client.Writer, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	return w.Patch(ctx, ferry, client.MergeFrom(ferry)) // want mergefrom/same-base
}

// A timetable has methods with familiar names and nothing to do with the API server.
type timetable struct{ entries []string }

func (t *timetable) MergeFrom(ferry *api.Ferry) string { return ferry.Name }

func (t *timetable) Patch(_ context.Context, ferry *api.Ferry, entry string) {
	t.entries = append(t.entries, entry, ferry.Spec.Route)
}

func unrelatedMethodsWithTheSameNames(ctx context.Context, t *timetable, ferry *api.Ferry) {
	ferry.Spec.Route = "coastal"
	t.Patch(ctx, ferry, t.MergeFrom(ferry))
}
