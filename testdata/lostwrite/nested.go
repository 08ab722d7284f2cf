package lostwrite

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func nestedMapNeverSetBack(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	spec, found, err := unstructured.NestedMap(u.Object, "spec")
	if err != nil || !found {
		return err
	}
	spec["paused"] = true // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func nestedMapSetBack(u *unstructured.Unstructured) error {
	spec, found, err := unstructured.NestedMap(u.Object, "spec")
	if err != nil || !found {
		return err
	}
	spec["paused"] = true
	return unstructured.SetNestedMap(u.Object, spec, "spec")
}

func nestedMapStoredBackByHand(u *unstructured.Unstructured) error {
	spec, found, err := unstructured.NestedMap(u.Object, "spec")
	if err != nil || !found {
		return err
	}
	u.Object["spec"] = spec
	spec["paused"] = true
	return nil
}

func nestedSliceElementNeverSetBack(u *unstructured.Unstructured) error {
	decks, _, err := unstructured.NestedSlice(u.Object, "spec", "decks")
	if err != nil {
		return err
	}
	for _, deck := range decks {
		deck.(map[string]any)["name"] = "upper" // want lostwrite/copy-write
	}
	return nil
}

func nestedSliceSetBack(u *unstructured.Unstructured) error {
	decks, _, err := unstructured.NestedSlice(u.Object, "spec", "decks")
	if err != nil {
		return err
	}
	for _, deck := range decks {
		deck.(map[string]any)["name"] = "upper"
	}
	return unstructured.SetNestedSlice(u.Object, decks, "spec", "decks")
}

func nestedStringMapNeverSetBack(u *unstructured.Unstructured) error {
	fares, _, err := unstructured.NestedStringMap(u.Object, "spec", "fares")
	if err != nil {
		return err
	}
	delete(fares, "child") // want lostwrite/copy-write
	return nil
}

func nestedStringSliceNeverSetBack(u *unstructured.Unstructured) error {
	stops, _, err := unstructured.NestedStringSlice(u.Object, "spec", "stops")
	if err != nil {
		return err
	}
	slices.Sort(stops) // want lostwrite/copy-write
	return nil
}

func nestedFieldCopyNeverSetBack(u *unstructured.Unstructured) error {
	engine, found, err := unstructured.NestedFieldCopy(u.Object, "spec", "engine")
	if err != nil || !found {
		return err
	}
	engine.(map[string]any)["fuel"] = "diesel" // want lostwrite/copy-write
	return nil
}

func nestedFieldNoCopy(u *unstructured.Unstructured) error {
	engine, found, err := unstructured.NestedFieldNoCopy(u.Object, "spec", "engine")
	if err != nil || !found {
		return err
	}
	engine.(map[string]any)["fuel"] = "diesel"
	return nil
}

func setNestedFieldOnCopy(u *unstructured.Unstructured) error {
	spec, found, err := unstructured.NestedMap(u.Object, "spec")
	if err != nil || !found {
		return err
	}
	return unstructured.SetNestedField(spec, "diesel", "engine", "fuel") // want lostwrite/copy-write
}

func unstructuredContent(u *unstructured.Unstructured) {
	delete(u.UnstructuredContent(), "status")
}
