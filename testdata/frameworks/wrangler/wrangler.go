// Package wrangler holds fixtures for Wrangler's caches, handlers and conditions.
package wrangler

import (
	"context"
	"slices"

	"github.com/rancher/wrangler/v3/pkg/condition"
	corecontrollers "github.com/rancher/wrangler/v3/pkg/generated/controllers/core/v1"
	"github.com/rancher/wrangler/v3/pkg/generic"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"fixtures/api"
)

const ready condition.Cond = "Ready"

func cacheGet(pods corecontrollers.PodController) error {
	pod, err := pods.Cache().Get("harbor", "crew")
	if err != nil {
		return err
	}
	pod.Labels["role"] = "crew" // want informercopy/cache-write
	_, err = pods.Update(pod)
	return err
}

func controllerGetIsALiveCall(pods corecontrollers.PodController) error {
	pod, err := pods.Get("harbor", "crew", metav1.GetOptions{})
	if err != nil {
		return err
	}
	pod.Labels["role"] = "crew"
	_, err = pods.Update(pod)
	return err
}

func controllerUpdateLeavesItsArgumentAlone(pods corecontrollers.PodController) error {
	pod, err := pods.Cache().Get("harbor", "crew")
	if err != nil {
		return err
	}
	_, err = pods.Update(pod)
	return err
}

func cacheListHasFreshSlice(nodes corecontrollers.NodeCache) error {
	list, err := nodes.List(labels.Everything())
	slices.Reverse(list)
	for _, node := range list {
		node.Spec.Unschedulable = true // want informercopy/cache-write
	}
	return err
}

func cacheIndex(ferries generic.CacheInterface[*api.Ferry]) error {
	ferries.AddIndexer("stops", func(ferry *api.Ferry) ([]string, error) {
		slices.Sort(ferry.Spec.Stops) // want informercopy/cache-write
		return ferry.Spec.Stops, nil
	})
	matching, err := ferries.GetByIndex("stops", "north")
	for _, ferry := range matching {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return err
}

type handlers struct {
	nodes corecontrollers.NodeController
}

func (h *handlers) register(ctx context.Context) {
	h.nodes.OnChange(ctx, "finder", h.onChangeWritesThroughFinder)
	h.nodes.OnChange(ctx, "copy", h.onChangeCopiesFirst)
	h.nodes.OnRemove(ctx, "remove", h.onRemoveSetsCondition)
	corecontrollers.RegisterNodeStatusHandler(ctx, h.nodes, "", "status", h.statusHandlerGetsACopy)
}

func findReady(node *corev1.Node) *corev1.NodeCondition {
	for i, c := range node.Status.Conditions {
		if c.Type == corev1.NodeReady {
			return &node.Status.Conditions[i]
		}
	}
	return nil
}

func (h *handlers) onChangeWritesThroughFinder(_ string, node *corev1.Node) (*corev1.Node, error) {
	if node == nil {
		return nil, nil
	}
	if c := findReady(node); c != nil {
		c.Reason = "Inspected" // want informercopy/cache-write
	}
	return h.nodes.UpdateStatus(node.DeepCopy())
}

func (h *handlers) onChangeCopiesFirst(_ string, node *corev1.Node) (*corev1.Node, error) {
	if node == nil || ready.IsTrue(node) {
		return node, nil
	}
	node = node.DeepCopy()
	ready.True(node)
	return h.nodes.UpdateStatus(node)
}

func (h *handlers) onRemoveSetsCondition(_ string, node *corev1.Node) (*corev1.Node, error) {
	ready.False(node) // want informercopy/cache-write
	return node, nil
}

func (h *handlers) statusHandlerGetsACopy(node *corev1.Node, status corev1.NodeStatus) (corev1.NodeStatus, error) {
	node.Labels["pier"] = "north"
	status.Conditions[0].Reason = "Inspected"
	return status, nil
}
