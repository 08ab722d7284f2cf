// Audit is a second program, with a manager of its own.
package main

import (
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"frameworks/managers/fares"
)

func main() {
	uncopied := map[client.Object]cache.ByObject{&corev1.Pod{}: {UnsafeDisableDeepCopy: new(true)}}
	mgr, _ := manager.New(nil, manager.Options{Cache: cache.Options{ByObject: uncopied}})
	_ = &fares.Audit{Client: mgr.GetClient()}
}
