package mergefrom

import (
	"encoding/json"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"fixtures/api"
)

func bothDocumentsEncodedAfterChange(ferry *api.Ferry) ([]byte, error) {
	ferry.Spec.Paused = true
	before, err := json.Marshal(ferry)
	if err != nil {
		return nil, err
	}
	after, err := json.Marshal(ferry)
	if err != nil {
		return nil, err
	}
	return jsonpatch.CreateMergePatch(before, after) // want mergefrom/late-base
}

func documentsEncodedAroundChange(ferry *api.Ferry) ([]byte, error) {
	before, err := json.Marshal(ferry)
	if err != nil {
		return nil, err
	}
	ferry.Spec.Paused = true
	after, err := json.Marshal(ferry)
	if err != nil {
		return nil, err
	}
	return jsonpatch.CreateMergePatch(before, after)
}

func strategicDocumentEncodedBetweenChanges(node *corev1.Node) ([]byte, error) {
	node.Labels["pier"] = "north"
	before, err := json.Marshal(node)
	if err != nil {
		return nil, err
	}
	node.Spec.Unschedulable = true
	after, err := json.Marshal(node)
	if err != nil {
		return nil, err
	}
	return strategicpatch.CreateTwoWayMergePatch(before, after, corev1.Node{}) // want mergefrom/late-base
}

func diffNodes(old, changed *corev1.Node) ([]byte, error) {
	before, err := json.Marshal(old)
	if err != nil {
		return nil, err
	}
	after, err := json.Marshal(changed)
	if err != nil {
		return nil, err
	}
	return strategicpatch.CreateTwoWayMergePatch(before, after, corev1.Node{})
}

func diffHelperGivenLateSnapshot(node *corev1.Node) ([]byte, error) {
	node.Spec.Unschedulable = true
	old := node.DeepCopy()
	return diffNodes(old, node) // want mergefrom/late-base
}

func diffHelperGivenEditedCopy(node *corev1.Node) ([]byte, error) {
	changed := node.DeepCopy()
	changed.Spec.Unschedulable = true
	return diffNodes(node, changed)
}

func difference(before, after *api.Ferry) ([]byte, error) {
	old, _ := json.Marshal(before)
	current, _ := json.Marshal(after)
	return jsonpatch.CreateMergePatch(old, current)
}

// placement: mergefrom/helper-snapshot
func helperOnlyEncodesBothSides(ferry *api.Ferry) ([]byte, error) {
	ferry.Labels["pier"] = "north"
	paused := ferry.DeepCopy()
	paused.Spec.Paused = true
	return difference(ferry, paused) // want mergefrom/late-base
}
