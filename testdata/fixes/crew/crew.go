// Package crew works off a queue, as the shared helpers of a project do.
package crew

import (
	"context"

	"k8s.io/client-go/util/workqueue"
)

// Work handles each item until the queue shuts down.
func Work(ctx context.Context, queue workqueue.TypedInterface[string], handle func(context.Context, string) error) {
	for name, done := queue.Get(); !done; name, done = queue.Get() {
		if handle(ctx, name) != nil {
			queue.Add(name)
		}
		queue.Done(name)
	}
}
