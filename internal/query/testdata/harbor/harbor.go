package harbor

import (
	"context"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Ferry struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec struct {
		Route  string
		Paused bool
		Fares  map[string]string
	}
	Status struct{ Phase string }
}

func (f *Ferry) DeepCopy() *Ferry {
	out := *f
	out.Spec.Fares = maps.Clone(f.Spec.Fares)
	return &out
}

func twoUpdates(ctx context.Context, c client.Writer, ferry *Ferry) error {
	ferry.Spec.Route, ferry.Status.Phase = "coastal", "Docked"
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Spec.Paused = true
	return c.Update(ctx, ferry)
}

func patchAroundACopy(ctx context.Context, c client.Writer, ferry *Ferry) error {
	ferry.Spec.Route = "coastal"
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	base.Spec.Fares = nil
	return c.Patch(ctx, ferry, client.MergeFrom(base))
}

func patchAgainstAStructCopy(ctx context.Context, c client.Writer, ferry *Ferry) error {
	base := *ferry
	ferry.Spec.Fares["adult"] = "12"
	return c.Patch(ctx, ferry, client.MergeFrom(&base))
}

func fill(ferry *Ferry) bool {
	if ferry.Spec.Route != "" {
		return false
	}
	ferry.Spec.Route = "coastal"
	return true
}

func saveIfDefaulted(ctx context.Context, c client.Writer, ferry *Ferry) error {
	if fill(ferry) {
		return c.Update(ctx, ferry)
	}
	return nil
}

func sendAway(ferry *Ferry, queue chan<- *Ferry) {
	queue <- ferry
	ferry.Spec.Route = "coastal"
	queue <- ferry
}
