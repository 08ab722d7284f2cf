// Package shipyard holds helpers and caches that other fixtures reach across a
// package boundary. Nothing here is a bug by itself.
package shipyard

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"fixtures/api"
	"fixtures/informercopy/shipyard/paint"
)

// NeedsRefit reports whether ferry has no engine.
func NeedsRefit(ferry *api.Ferry) bool { return ferry.Spec.Engine == nil }

// Refit gives ferry an engine if it has none.
func Refit(ferry *api.Ferry) {
	if NeedsRefit(ferry) {
		ferry.Spec.Engine = &api.Engine{Fuel: "diesel"}
	}
}

// Repaint writes through a package that its callers need not import.
func Repaint(ferry *api.Ferry) { paint.Apply(ferry, "white") }

// Release removes the finalizers of obj.
func Release(obj metav1.Object) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		obj.SetFinalizers(nil)
		return nil
	})
}

// ClosePier keeps new pods off node.
func ClosePier(node *corev1.Node) { newGate(node).shut() }

type gate struct{ node *corev1.Node }

func newGate(node *corev1.Node) *gate { return &gate{node: node} }

func (g *gate) shut() { g.node.Spec.Unschedulable = true }
