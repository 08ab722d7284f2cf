// Package fakeclient shows that test files and the fake client count like any
// others. It stands apart because the fake client is slow to compile.
package fakeclient

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"fixtures/api"
	"fixtures/writeback/storage"
)

func TestUpdateErasesStatus(t *testing.T) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "pier"}}
	c := fake.NewClientBuilder().WithObjects(node).Build()
	node.Status.Phase = corev1.NodeRunning
	if err := c.Update(t.Context(), node); err != nil { // want writeback/erased
		t.Fatal(err)
	}
	if err := c.Status().Update(t.Context(), node); err != nil {
		t.Fatal(err)
	}
}

func TestStatusSetAfterUpdate(t *testing.T) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "pier"}}
	c := fake.NewClientBuilder().WithObjects(node).Build()
	if err := c.Update(t.Context(), node); err != nil {
		t.Fatal(err)
	}
	node.Status.Phase = corev1.NodeRunning
	if err := c.Status().Update(t.Context(), node); err != nil {
		t.Fatal(err)
	}
}

func TestFakeCreateKeepsStatus(t *testing.T) {
	pod := &corev1.Pod{Status: corev1.PodStatus{Phase: corev1.PodRunning}}
	c := fake.NewClientBuilder().Build()
	_ = c.Create(t.Context(), pod) // excused writeback/fake-create
	_ = c.Status().Update(t.Context(), pod)
}

func TestBuilderHasStoredTheStatus(t *testing.T) {
	node := &corev1.Node{Status: corev1.NodeStatus{Phase: corev1.NodeRunning}}
	c := fake.NewClientBuilder().WithObjects(node).Build()
	_ = c.Update(t.Context(), node)
	_ = c.Status().Update(t.Context(), node)
}

func TestArrangesAnObjectForTheCodeUnderTest(t *testing.T) {
	ferry := &api.Ferry{}
	c := fake.NewClientBuilder().Build()
	ferry.Status.Trips = 3
	_ = storage.EnsureFinalizer(t.Context(), c, ferry)
	_ = storage.SetPhase(t.Context(), c, ferry, "Docked")
}
