package proofs

import (
	"context"
	"reflect"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"fixtures/api"
	"fixtures/fixes/proofs/saved"
	"fixtures/fixes/proofs/sorted"
)

// A harbor is a cache of one ferry, and a server that remembers the last update.
type harbor struct{ cached, sent *api.Ferry }

func (h *harbor) Get(string) (*api.Ferry, error)             { return h.cached, nil }
func (h *harbor) List(labels.Selector) ([]*api.Ferry, error) { return []*api.Ferry{h.cached}, nil }

func (h *harbor) Update(_ context.Context, ferry *api.Ferry, _ metav1.UpdateOptions) (*api.Ferry, error) {
	h.sent = ferry.DeepCopy()
	return h.sent, nil
}

func newFerry() *api.Ferry {
	return &api.Ferry{Spec: api.FerrySpec{Capacity: 10, Stops: []string{"Dover", "Calais"}, Fares: map[string]string{"adult": "5"}}}
}

func expect(t *testing.T, name string, got, want any) {
	t.Run(name, func(t *testing.T) {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestCache(t *testing.T) {
	for name, c := range map[string]struct {
		run    func(*harbor) any
		want   any
		isSafe bool
	}{
		"saved":          {func(h *harbor) any { _ = saved.ChangeIsSavedSafe(t.Context(), h, h); return h.sent.Spec.Capacity }, int32(11), true},
		"clone":          {func(h *harbor) any { stops, _ := sorted.OneSliceIsSortedSafe(h); return stops[0] }, "Calais", true},
		"whole":          {func(h *harbor) any { return saved.SortedSliceIsReadThroughTheObjectSafe(h) }, "Calais", true},
		"list":           {func(h *harbor) any { return listIsReturnedUnsafe(h)[0].Spec.Capacity }, int32(11), false},
		"list again":     {func(h *harbor) any { return listIsWalkedAgainUnsafe(h, 3) }, int32(13), false},
		"read first":     {func(h *harbor) any { helperReadsBeforeItWritesUnsafe(t.Context(), h, h); return h.sent.Spec.Capacity }, int32(11), false},
		"read between":   {func(h *harbor) any { helperReadsBetweenItsWritesUnsafe(t.Context(), h, h); return h.sent.Spec.Capacity }, int32(11), false},
		"later round":    {func(h *harbor) any { return laterRoundReadsAgainUnsafe(h, 3) }, int32(13), false},
		"helper reads":   {func(h *harbor) any { return helperReadsAgainUnsafe(h) }, int32(11), false},
		"earlier read":   {func(h *harbor) any { return earlierReadIsUsedLaterUnsafe(h) }, int32(11), false},
		"caller reads":   {func(h *harbor) any { return growAndCount(t.Context(), h, h) }, int32(11), false},
		"deferred reads": {func(h *harbor) any { return deferredCallReadsAgainUnsafe(h) }, int32(11), false},
	} {
		t.Run(name, func(t *testing.T) {
			h := &harbor{cached: newFerry()}
			expect(t, "Kept", c.run(h), c.want)
			if c.isSafe {
				expect(t, "Cured", h.cached, newFerry())
			}
		})
	}
}

func TestComparisons(t *testing.T) {
	for name, isUnchanged := range map[string]func(*api.Ferry, string) bool{"alias": oldMapIsClonedSafe, "snapshot": oldSideIsKeptSafe} {
		t.Run(name, func(t *testing.T) {
			ferry := newFerry()
			expect(t, "KeptVerdict", isUnchanged(ferry, "5"), true)
			expect(t, "Cured", isUnchanged(ferry, "9"), false)
			expect(t, "KeptWrite", ferry.Spec.Fares["adult"], "9")
		})
	}
}

func newUnstructured() *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"metadata": map[string]any{"labels": map[string]any{"pier": "north"}},
		"spec":     map[string]any{"route": "direct"},
	}}
}

// A dock is a server that remembers the last update of an Unstructured.
type dock struct{ sent *unstructured.Unstructured }

func (d *dock) Update(_ context.Context, u *unstructured.Unstructured, _ metav1.UpdateOptions) (*unstructured.Unstructured, error) {
	d.sent = u.DeepCopy()
	return d.sent, nil
}

func TestSetter(t *testing.T) {
	d := &dock{}
	expect(t, "KeptError", labelIsUpdatedSafe(t.Context(), d, newUnstructured()), nil)
	expect(t, "Cured", d.sent.GetLabels()["cars"], "yes")
	expect(t, "Kept", d.sent.GetLabels()["pier"], "north")
}

func TestNestedSetter(t *testing.T) {
	d := &dock{}
	expect(t, "KeptError", specIsUpdatedSafe(t.Context(), d, newUnstructured()), nil)
	expect(t, "Cured", d.sent.Object["spec"], map[string]any{"route": "direct", "paused": true})
	expect(t, "KeptName", d.sent.GetName(), "dusk")
}
