// Package patching holds patch helpers that are correct in themselves. Whether
// a change is lost depends on how another package calls them.
package patching

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// Send patches obj with its difference from base.
func Send(ctx context.Context, c client.Client, base, obj client.Object) error {
	return c.Patch(ctx, obj, client.MergeFrom(base))
}

// Edit patches obj with whatever change does to it.
func Edit(ctx context.Context, c client.Client, obj client.Object, change func()) error {
	base := obj.DeepCopyObject().(client.Object)
	change()
	return c.Patch(ctx, obj, client.MergeFrom(base))
}

// A Scope collects the status changes of one reconcile.
type Scope struct {
	Ferry *api.Ferry

	client client.Client
	patch  client.Patch
}

// NewScope takes the snapshot that Close compares with.
func NewScope(c client.Client, ferry *api.Ferry) *Scope {
	return &Scope{Ferry: ferry, client: c, patch: client.MergeFrom(ferry.DeepCopy())}
}

// Close sends the status changes made since NewScope.
func (s *Scope) Close(ctx context.Context) error {
	return s.client.Status().Patch(ctx, s.Ferry, s.patch)
}
