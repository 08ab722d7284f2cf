// Package wired has a client of its own, and a part in the scenes of another package.
package wired

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/fixes/scenes/exposed"
)

// A versioned client sends each patch with the version that it has seen last.
type versioned struct {
	client.Client
	last string
}

func (v *versioned) Patch(ctx context.Context, object client.Object, patch client.Patch, opts ...client.PatchOption) error {
	object.SetResourceVersion(v.last)
	return v.Client.Patch(ctx, object, patch, opts...)
}

func newPauser(c client.Client) *exposed.Pauser {
	return &exposed.Pauser{Client: &versioned{Client: c}}
}

func pauseTwice(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	_ = exposed.RunByAnotherPackageUnsafe(ctx, c, ferry)
	return exposed.RunByAnotherPackageUnsafe(ctx, c, ferry)
}

func packageHasItsOwnClientUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func isReady(roster *exposed.Roster) bool {
	ferry, err := roster.Lister.Get("dawn")
	return err == nil && ferry.Status.Phase == "Ready"
}

func runStep(ctx context.Context, step reconcile.ObjectReconciler[*api.Ferry], ferry *api.Ferry) (reconcile.Result, error) {
	return step.Reconcile(ctx, ferry)
}
