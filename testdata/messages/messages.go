// Package messages holds findings whose object is reached through a struct that carries it.
package messages

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/listers"
)

// A crossing carries the objects of one reconcile.
type crossing struct {
	client client.Client
	vessel *api.Ferry
	crew   *corev1.Pod
}

func cachedCrossing(lister listers.FerryNamespaceLister) *crossing {
	ferry, _ := lister.Get("dawn")
	return &crossing{vessel: ferry}
}

func assignedThroughACarrier(lister listers.FerryNamespaceLister) {
	trip := cachedCrossing(lister)
	trip.vessel.Spec.Paused = true // want informercopy/cache-write
}

func (c *crossing) pause() { c.vessel.Spec.Paused = true }

func writtenByAMethodOfACarrier(lister listers.FerryNamespaceLister) {
	trip := cachedCrossing(lister)
	trip.pause() // want informercopy/cache-write
}

func newCrossing(c client.Client) *crossing {
	return &crossing{client: c, vessel: &api.Ferry{}, crew: &corev1.Pod{}}
}

func (c *crossing) board()                         { c.crew.Status.Message = "aboard" }
func (c *crossing) save(ctx context.Context) error { return c.client.Update(ctx, c.crew) }
func (c *crossing) saveStatus(ctx context.Context) error {
	return c.client.Status().Update(ctx, c.crew)
}

func erasedByAMethodOfACarrier(ctx context.Context, c client.Client) error {
	trip := newCrossing(c)
	trip.board()
	if err := trip.save(ctx); err != nil { // want writeback/erased
		return err
	}
	return trip.saveStatus(ctx)
}
