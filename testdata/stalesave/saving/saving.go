// Package saving holds wrappers around saves and retries.
package saving

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/clientset"
)

// Persistently runs attempt again after each conflict.
//
// limit: a wrapper must hand its function straight to the retry.
func Persistently(attempt func() error) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, attempt)
}

// Status saves the status of a copy, once edit has changed it.
func Status(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry, edit func(*api.Ferry)) error {
	latest := ferry.DeepCopy()
	edit(latest)
	_, err := ferries.UpdateStatus(ctx, latest, metav1.UpdateOptions{})
	return err
}

// Refresh reads the object again.
func Refresh(ctx context.Context, c client.Client, object client.Object) error {
	return c.Get(ctx, client.ObjectKeyFromObject(object), object)
}
