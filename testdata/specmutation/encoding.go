package specmutation

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/specmutation/record"
)

// A Barge decides for itself which parts of its spec are stored.
type Barge struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec BargeSpec `json:"spec"`
}

// BargeSpec holds a load as the user wrote it and as the controller parsed it.
type BargeSpec struct {
	Load   string
	Parsed []string
}

// MarshalJSON leaves the parsed form out.
func (s BargeSpec) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]string{"load": s.Load})
}

// DeepCopyObject implements runtime.Object.
func (b *Barge) DeepCopyObject() runtime.Object {
	out := *b
	b.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	out.Spec.Parsed = slices.Clone(b.Spec.Parsed)
	return &out
}

func parseLoad(barge *Barge) { barge.Spec.Parsed = strings.Fields(barge.Spec.Load) }

func (r *reconciler) specWithItsOwnEncoding(ctx context.Context, req reconcile.Request) error {
	barge := &Barge{}
	if err := r.Get(ctx, req.NamespacedName, barge); err != nil {
		return err
	}
	parseLoad(barge) // excused specmutation/own-encoding
	return record.LastApplied(ctx, r.Client, barge)
}
