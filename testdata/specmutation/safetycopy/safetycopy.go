// Package safetycopy holds one long reconcile in several variants. It works on
// a copy of its object, and each variant lets some write miss that copy.
package safetycopy

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/specmutation/convert"
)

type reconciler struct{ client.Client }

func (r *reconciler) everyWriteGoesToTheCopy(ctx context.Context, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := r.fetch(ctx, req, ferry); err != nil {
		return err
	}
	working := ferry.DeepCopy()
	renameFuel(working)
	if ferry.Spec.Boiler != nil {
		if err := convert.ConvertBoiler(&working.Spec); err != nil {
			return err
		}
		working.Spec.Decks = nil
	}
	sail := r.chooseHandler(working)
	return r.finish(ctx, ferry, sail(working))
}

func (r *reconciler) writeBeforeTheCopy(ctx context.Context, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := r.fetch(ctx, req, ferry); err != nil {
		return err
	}
	renameFuel(ferry) // want specmutation/spec-saved
	working := ferry.DeepCopy()
	if ferry.Spec.Boiler != nil {
		if err := convert.ConvertBoiler(&working.Spec); err != nil {
			return err
		}
		working.Spec.Decks = nil
	}
	sail := r.chooseHandler(working)
	return r.finish(ctx, ferry, sail(working))
}

// placement: a finding stands in a function that is handed to a helper
func (r *reconciler) theCopyIsSaved(ctx context.Context, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := r.fetch(ctx, req, ferry); err != nil {
		return err
	}
	working := ferry.DeepCopy()
	if ferry.Spec.Boiler != nil {
		if err := convert.ConvertBoiler(&working.Spec); err != nil { // want specmutation/spec-saved
			return err
		}
		working.Spec.Decks = nil // want specmutation/spec-saved
	}
	sail := r.chooseHandler(working)
	err := sail(working) // want specmutation/spec-saved
	return r.finish(ctx, working, err)
}

// placement: a finding stands in a function that is handed to a helper
func (r *reconciler) copyTakenOnOneBranchOnly(ctx context.Context, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := r.fetch(ctx, req, ferry); err != nil {
		return err
	}
	working := ferry
	if ferry.Spec.Boiler != nil {
		working = ferry.DeepCopy()
		if err := convert.ConvertBoiler(&working.Spec); err != nil {
			return err
		}
		working.Spec.Decks = nil
	}
	sail := r.chooseHandler(working)
	err := sail(working) // want specmutation/spec-saved
	return r.finish(ctx, ferry, err)
}
