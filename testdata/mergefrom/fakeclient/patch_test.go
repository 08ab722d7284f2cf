// Package fakeclient shows that test files and the fake client count like any
// others. It stands apart because the fake client is slow to compile.
package fakeclient

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
)

func TestSameBase(t *testing.T) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "pier"}}
	c := fake.NewClientBuilder().WithObjects(node).Build()
	patch := client.MergeFrom(node)
	node.Spec.Unschedulable = true
	if err := c.Patch(t.Context(), node, patch); err != nil { // want mergefrom/same-base
		t.Fatal(err)
	}
}

func TestDeepCopiedBase(t *testing.T) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "pier"}}
	c := fake.NewClientBuilder().WithObjects(node).Build()
	patch := client.MergeFrom(node.DeepCopy())
	node.Spec.Unschedulable = true
	if err := c.Patch(t.Context(), node, patch); err != nil {
		t.Fatal(err)
	}
}
