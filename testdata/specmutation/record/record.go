// Package record notes on an object that it was reconciled.
package record

import (
	"context"
	"encoding/json"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// LastApplied stores the encoded obj in one of its annotations.
func LastApplied(ctx context.Context, c client.Client, obj client.Object) error {
	encoded, err := json.Marshal(obj)
	if err != nil {
		return err
	}
	obj.SetAnnotations(labels.Merge(obj.GetAnnotations(), labels.Set{"last-applied": string(encoded)}))
	return c.Update(ctx, obj)
}
