package writeback

import (
	"context"
	"log"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// An outcome ends a pass through a state machine. A nil one lets it go on.
type outcome interface{ needsSaving() bool }

type (
	changed   struct{}
	unchanged struct{}
)

func (changed) needsSaving() bool   { return true }
func (unchanged) needsSaving() bool { return false }

// limit: a flag is not followed through a pointer or a closure that sets it
func register(ferry *api.Ferry) outcome {
	dirty := false
	if ferry.Status.Phase == "" {
		ferry.Status.Phase = "Registered"
		dirty = true
	}
	if dirty {
		return changed{}
	}
	return nil
}

func registerAndForget(ferry *api.Ferry) outcome {
	dirty := false
	if ferry.Status.Phase == "" {
		ferry.Status.Phase = "Registered"
		dirty = true
	}
	dirty = ferry.Spec.Paused
	if dirty {
		return changed{}
	}
	return nil
}

func release(ctx context.Context, c client.Client, ferry *api.Ferry) outcome {
	delete(ferry.Annotations, "hold")
	if c.Update(ctx, ferry) != nil {
		return unchanged{}
	}
	return changed{}
}

// limit: a flag is not followed through a pointer or a closure that sets it
func outcomeEndsThePassBeforeTheUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	result := register(ferry)
	if result == nil {
		result = release(ctx, c, ferry)
	}
	if result.needsSaving() {
		return c.Status().Update(ctx, ferry)
	}
	return nil
}

func forgottenFlagLetsThePassGoOn(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	result := registerAndForget(ferry)
	if result == nil {
		result = release(ctx, c, ferry) // want writeback/erased
	}
	if result.needsSaving() {
		return c.Status().Update(ctx, ferry)
	}
	return nil
}

type step interface {
	advance(ferry *api.Ferry) (dirty bool)
}

type boarding struct{}

func (boarding) advance(ferry *api.Ferry) bool {
	if ferry.Status.Phase != "" {
		return false
	}
	ferry.Status.Phase = "Boarding"
	return true
}

func flagFromAnInterfaceMethodSkipsTheUpdate(ctx context.Context, c client.Client, s step, ferry *api.Ferry) error {
	if !s.advance(ferry) {
		release(ctx, c, ferry)
	}
	return c.Status().Update(ctx, ferry)
}

// limit: an error is followed through one helper
func noted(err error) error {
	if err != nil {
		println(err.Error())
	}
	return err
}

// limit: an error is followed through one helper, where the calling function has tested it
func checkBerth(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	defer println("checked")
	if err := c.List(ctx, &api.FerryList{}); err != nil {
		ferry.Status.Phase = "Failed"
		_ = c.Status().Update(ctx, ferry)
		return noted(err)
	}
	return nil
}

func errorThatAHelperPassesOnEndsThePass(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	if err := checkBerth(ctx, c, ferry); err != nil {
		return err
	}
	return c.Update(ctx, ferry)
}

func forgiven(err error) error {
	if err != nil && err.Error() == "busy" {
		return nil
	}
	return err
}

func checkBerthLeniently(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := c.List(ctx, &api.FerryList{}); err != nil {
		ferry.Status.Phase = "Failed"
		_ = c.Status().Update(ctx, ferry)
		return forgiven(err)
	}
	return nil
}

func errorThatAHelperMayDropDoesNot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	if err := checkBerthLeniently(ctx, c, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Update(ctx, ferry)
}

func specIsEmptiedToBeFilled(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	ferry.Spec = api.FerrySpec{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // excused writeback/cleared-for-get
		return "", err
	}
	return ferry.Spec.Route, c.Update(ctx, ferry)
}

func processEndsIfTheGetSucceeds(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Route = "coastal"
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err == nil {
		log.Fatalf("%s already exists", ferry.Name)
	}
	return c.Update(ctx, ferry)
}
