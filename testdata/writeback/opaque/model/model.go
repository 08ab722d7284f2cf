// Package model declares interfaces that only other programs implement.
package model

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A Resource wraps an API object.
type Resource interface {
	RuntimeObject() client.Object
	DeepCopy() Resource
	SetStatus(from Resource)
}

// A Manager reconciles resources with a remote service.
type Manager interface {
	// Sync returns a new resource with what the service reports.
	Sync(ctx context.Context, desired Resource) (Resource, error)
}
