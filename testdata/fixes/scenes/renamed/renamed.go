// Package renamed reads ferries into a type that has only their metadata.
package renamed

import (
	"context"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type hull struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

func (h *hull) DeepCopyObject() runtime.Object { panic("not used") }

func register(scheme *runtime.Scheme, version schema.GroupVersion) {
	scheme.AddKnownTypeWithName(version.WithKind("Ferry"), &hull{})
}

func kindIsReadIntoAnotherTypeUnsafe(ctx context.Context, c client.Client, ferry *hull) error {
	old := ferry.Labels
	ferry.Labels["pier"] = "north"
	if maps.Equal(old, ferry.Labels) { // want aliascompare/always-equal
		return nil
	}
	return c.Update(ctx, ferry)
}
