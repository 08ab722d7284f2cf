// Package fakeclient shows that test files and the fake client count like any
// others. It stands apart because the fake client is slow to compile.
package fakeclient

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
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
