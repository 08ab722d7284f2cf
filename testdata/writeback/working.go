package writeback

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func hail(spec *api.TugSpec) string { return spec.CallSign + " on " + spec.Channel }

func updateClearsASpecFieldThatIsNotEncoded(ctx context.Context, c client.Client, tug *api.Tug, secret string) (string, error) {
	tug.Spec.CallSign = secret
	controllerutil.AddFinalizer(tug, api.Finalizer)
	if err := c.Update(ctx, tug); err != nil { // want writeback/erased
		return "", err
	}
	return hail(&tug.Spec), nil
}

func updateClearsAFieldBesideTheSpec(ctx context.Context, c client.Client, tug *api.Tug, pilot string) (string, error) {
	tug.Pilot = pilot
	if err := c.Update(ctx, tug); err != nil { // want writeback/erased
		return "", err
	}
	return tug.Pilot, nil
}

func noSaveMissesAFieldThatIsNotEncoded(ctx context.Context, c client.Client, tug *api.Tug, secret string) error {
	tug.Spec.CallSign = secret
	if err := c.Update(ctx, tug); err != nil { // excused writeback/not-needed
		return err
	}
	return c.Update(ctx, tug)
}

func routeOf(ferry *api.Ferry) string { return ferry.Spec.Route }

func banner(ferry *api.Ferry) string { return "to " + routeOf(ferry) }

func statusSaveErasesAResolvedValueThatIsReadFarBelow(ctx context.Context, c client.Client, ferry *api.Ferry, resolved string) (string, error) {
	ferry.Spec.Route = resolved
	if err := c.Status().Update(ctx, ferry); err != nil { // want writeback/erased
		return "", err
	}
	return banner(ferry), nil
}

func defaultsAreReadAfterASecondReply(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	ferry.Default()
	if err := c.Status().Update(ctx, ferry); err != nil { // want writeback/erased
		return "", err
	}
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
		return "", err
	}
	return banner(ferry), nil
}

func defaultsAreSetAgainAfterASecondReply(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	ferry.Default()
	if err := c.Status().Update(ctx, ferry); err != nil { // excused writeback/set-again
		return "", err
	}
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
		return "", err
	}
	ferry.Default()
	return banner(ferry), nil
}

func statusIsLeftForTheCallerToSave(ctx context.Context, c client.Client, tug *api.Tug, phase string) error {
	tug.Status.Phase = phase
	if err := c.Update(ctx, tug); err != nil { // want writeback/erased
		return err
	}
	tug.Status.Ready = tug.Status.Phase == "Towing"
	return nil
}

func builtInKindHasAStatusSubresource(ctx context.Context, c client.Client, claim *corev1.PersistentVolumeClaim) (corev1.PersistentVolumeClaimPhase, error) {
	claim.Status.Phase = corev1.ClaimBound
	err := c.Update(ctx, claim) // want writeback/erased
	return claim.Status.Phase, err
}

func statusOfANewObjectIsOnlyRead(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	ferry.Status.Phase = "Launched"
	err := c.Create(ctx, ferry) // excused writeback/new-status
	return ferry.Status.Phase, err
}

// limit: what a raw patch holds is not known
func pinRoute(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Route = "coastal"
	return c.Patch(ctx, ferry, client.RawPatch(types.MergePatchType, []byte(`{"spec":{"route":"coastal"}}`)))
}

func helperSendsItsDefaultAsARawPatch(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	if ferry.Spec.Route == "" {
		if err := pinRoute(ctx, c, ferry); err != nil {
			return "", err
		}
	}
	return banner(ferry), nil
}

func statusStandsInUntilItIsRead(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	ferry.Status = api.FerryStatus{Phase: "Boarding"}
	err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry) // excused writeback/mirror
	return ferry.Status.Phase, err
}
