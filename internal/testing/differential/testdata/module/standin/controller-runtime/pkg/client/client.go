// Package client stands in for the package of the same path.
package client

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

type Object interface{ metav1.Object }

type ObjectKey = types.NamespacedName

type Reader interface {
	Get(ctx context.Context, key ObjectKey, obj Object) error
}

type Writer interface {
	Update(ctx context.Context, obj Object) error
	Patch(ctx context.Context, obj Object, patch Patch) error
}

type SubResourceWriter interface {
	Update(ctx context.Context, obj Object) error
	Patch(ctx context.Context, obj Object, patch Patch) error
}

type Client interface {
	Reader
	Writer
	Status() SubResourceWriter
}

// A Patch gives away its base, unlike the real one, so that the server can see both sides.
type Patch interface{ Base() Object }

// MergeFrom keeps the pointer and copies nothing.
func MergeFrom(base Object) Patch { return mergePatch{base} }

type mergePatch struct{ base Object }

func (p mergePatch) Base() Object { return p.base }
