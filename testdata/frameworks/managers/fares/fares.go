// Package fares reads through clients whose caches are set up in two programs.
package fares

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// A Booth has a client of a cache that copies nothing but secrets, and one that asks the server.
type Booth struct {
	client.Client
	Server client.Reader
}

func (b *Booth) defaultOfTheCache(ctx context.Context, key client.ObjectKey) {
	ferry := &api.Ferry{}
	_ = b.Get(ctx, key, ferry)
	ferry.Spec.Route = "north"
	delete(ferry.Spec.Fares, "winter") // want informercopy/cache-write
}

func (b *Booth) kindThatIsCopied(ctx context.Context, key client.ObjectKey) {
	secret := &corev1.Secret{}
	_ = b.Get(ctx, key, secret)
	delete(secret.Data, "token")
}

func (b *Booth) kindThatIsNotCached(ctx context.Context) {
	signs := &corev1.ConfigMapList{}
	_ = b.List(ctx, signs)
	delete(signs.Items[0].Data, "route")
}

func (b *Booth) readerOfTheServer(ctx context.Context, key client.ObjectKey) {
	ferry := &api.Ferry{}
	_ = b.Server.Get(ctx, key, ferry)
	delete(ferry.Spec.Fares, "winter")
}

// An Audit belongs to another manager, whose cache copies all but pods.
type Audit struct{ Client client.Client }

func (a *Audit) clientOfAnotherManager(ctx context.Context, key client.ObjectKey) {
	ferry := &api.Ferry{}
	_ = a.Client.Get(ctx, key, ferry)
	delete(ferry.Spec.Fares, "winter")
}

func (a *Audit) kindThatIsNotCopied(ctx context.Context) {
	pods := &corev1.PodList{}
	_ = a.Client.List(ctx, pods)
	delete(pods.Items[0].Labels, "deck") // want informercopy/cache-write
}
