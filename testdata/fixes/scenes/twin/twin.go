// Package twin has a type of its own for ferries, with only their metadata.
package twin

import (
	"context"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// A Ferry lacks the spec of an api.Ferry.
type Ferry struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

// DeepCopyObject implements runtime.Object.
func (f *Ferry) DeepCopyObject() runtime.Object { panic("not used") }

func hullOf(whole *api.Ferry) *Ferry { return &Ferry{ObjectMeta: whole.ObjectMeta} }

func kindHasAFullerTypeUnsafe(ctx context.Context, c client.Client, ferry *Ferry) error {
	old := ferry.Labels
	ferry.Labels["pier"] = "north"
	if maps.Equal(old, ferry.Labels) { // want aliascompare/always-equal
		return nil
	}
	return c.Update(ctx, ferry)
}
