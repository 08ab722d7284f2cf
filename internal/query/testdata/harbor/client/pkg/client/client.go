package client

import "context"

type Patch interface{}

type Writer interface {
	Update(ctx context.Context, object any) error
	Patch(ctx context.Context, object any, patch Patch) error
}

func MergeFrom(base any) Patch { return nil }
