package fixes

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"

	"fixtures/api/clientset"
	"fixtures/api/listers"
	"fixtures/fixes/crew"
)

type shift struct {
	lister  listers.FerryNamespaceLister
	ferries clientset.FerryInterface
}

func (s *shift) runByAWorkerOfAnotherPackageUnsafe(ctx context.Context, name string) error {
	ferry, err := s.lister.Get(name)
	if err != nil {
		return err
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
	_, err = s.ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func (s *shift) start(ctx context.Context, queue workqueue.TypedInterface[string], workers int) {
	for range workers {
		go crew.Work(ctx, queue, s.runByAWorkerOfAnotherPackageUnsafe)
	}
}
