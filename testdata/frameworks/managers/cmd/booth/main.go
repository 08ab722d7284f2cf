// Booth has a manager whose cache makes no copies by default.
package main

import (
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"frameworks/managers/fares"
)

func cacheOptions() cache.Options {
	return cache.Options{
		DefaultUnsafeDisableDeepCopy: new(true),
		ByObject:                     map[client.Object]cache.ByObject{&corev1.Secret{}: {UnsafeDisableDeepCopy: new(false)}},
	}
}

func main() {
	options := manager.Options{Cache: cacheOptions()}
	options.Client.Cache = &client.CacheOptions{DisableFor: []client.Object{&corev1.ConfigMap{}}}
	mgr, _ := manager.New(nil, options)
	_ = &fares.Booth{Client: client.WithFieldOwner(mgr.GetClient(), "booth"), Server: mgr.GetAPIReader()}
}
