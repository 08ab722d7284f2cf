package proofs

import (
	"context"
	"sort"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"fixtures/api"
	"fixtures/api/listers"
)

type updater interface {
	Update(ctx context.Context, ferry *api.Ferry, opts metav1.UpdateOptions) (*api.Ferry, error)
}

func nextRoundWritesAnotherEntryUnsafe(ctx context.Context, lister listers.FerryNamespaceLister, ferries updater, sailor string) error {
	ferry, err := lister.Get("dawn")
	if err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(&ferry.ObjectMeta, sailor, "aboard") // want informercopy/cache-write
	_, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func nextRoundMaySkipTheChangeUnsafe(ctx context.Context, lister listers.FerryNamespaceLister, ferries updater, isFull bool) error {
	ferry, err := lister.Get("dawn")
	if err != nil {
		return err
	}
	if isFull {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	_, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func spareCapacityIsUsedUnsafe(lister listers.FerryNamespaceLister) []string {
	ferry, _ := lister.Get("dawn")
	stops := ferry.Spec.Stops
	sort.Strings(stops) // want informercopy/cache-write
	return stops[:4]
}

func listIsReturnedUnsafe(lister listers.FerryNamespaceLister) []*api.Ferry {
	ferries, _ := lister.List(labels.Everything())
	for _, ferry := range ferries {
		ferry.Spec.Capacity++ // want informercopy/cache-write
	}
	return ferries
}

func listIsWalkedAgainUnsafe(lister listers.FerryNamespaceLister, rounds int) (last int32) {
	ferries, _ := lister.List(labels.Everything())
	for range rounds {
		for _, ferry := range ferries {
			ferry.Spec.Capacity++ // want informercopy/cache-write
			last = ferry.Spec.Capacity
		}
	}
	return last
}

func laterRoundReadsAgainUnsafe(lister listers.FerryNamespaceLister, rounds int) (last int32) {
	for range rounds {
		ferry, _ := lister.Get("dawn")
		ferry.Spec.Capacity++ // want informercopy/cache-write
		last = ferry.Spec.Capacity
	}
	return last
}

func capacityOf(lister listers.FerryNamespaceLister) int32 {
	ferry, _ := lister.Get("dawn")
	return ferry.Spec.Capacity
}

func helperReadsAgainUnsafe(lister listers.FerryNamespaceLister) int32 {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Capacity++ // want informercopy/cache-write
	return capacityOf(lister)
}

func earlierReadIsUsedLaterUnsafe(lister listers.FerryNamespaceLister) int32 {
	all, _ := lister.List(labels.Everything())
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Capacity++ // want informercopy/cache-write
	return all[0].Spec.Capacity
}

func callerReadsAgainUnsafe(ctx context.Context, lister listers.FerryNamespaceLister, ferries updater) {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Capacity++ // want informercopy/cache-write
	_, _ = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
}

func growAndCount(ctx context.Context, lister listers.FerryNamespaceLister, ferries updater) int32 {
	callerReadsAgainUnsafe(ctx, lister, ferries)
	return capacityOf(lister)
}

func deferredCallReadsAgainUnsafe(lister listers.FerryNamespaceLister) (capacity int32) {
	defer func() { capacity = capacityOf(lister) }()
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Capacity++ // want informercopy/cache-write
	return 0
}

type office struct {
	lister listers.FerryNamespaceLister
	last   *api.Ferry
}

func (o *office) cacheIsTheOnlyRecordUnsafe() {
	ferry, _ := o.lister.Get("dawn")
	ferry.Spec.Capacity++ // want informercopy/cache-write
}

func (o *office) fetch() *api.Ferry {
	o.last, _ = o.lister.Get("dawn")
	return o.last
}

func (o *office) wrapperKeepsTheObjectUnsafe(ctx context.Context, ferries updater) {
	ferry := o.fetch()
	ferry.Spec.Capacity++ // want informercopy/cache-write
	_, _ = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
}

// A manifest has a DeepCopy method that is out of date.
type manifest struct{ Cargo map[string]int }

func (m *manifest) DeepCopy() *manifest {
	copied := *m
	return &copied
}

//aliaslint:cached
func cachedManifest() *manifest { return &manifest{} }

func copyIsNotDeepNoEdit() {
	m := cachedManifest()
	m.Cargo["cars"]++ // want informercopy/cache-write
}

func callbackMayReadAgainUnsafe(lister listers.FerryNamespaceLister, announce func()) {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Capacity++ // want informercopy/cache-write
	announce()
}

func parameterMayBeTheSameObjectUnsafe(lister listers.FerryNamespaceLister, given *api.Ferry) int32 {
	ferry, _ := lister.Get(given.Name)
	ferry.Spec.Capacity++ // want informercopy/cache-write
	return given.Spec.Capacity
}

func resultReadsAgainUnsafe(lister listers.FerryNamespaceLister) func() int32 {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Capacity++ // want informercopy/cache-write
	return func() int32 { return capacityOf(lister) }
}

// An oldClient has the form that generated clients had before they took a context.
type oldClient interface {
	Update(*api.Ferry) (*api.Ferry, error)
	Watch(metav1.ListOptions) error
}

func (o *office) savedByAnOldClientUnsafe(ferries oldClient) error {
	ferry, _ := o.lister.Get("dawn")
	ferry.Spec.Capacity++ // want informercopy/cache-write
	_, err := ferries.Update(ferry)
	return err
}

func growUpTo(ctx context.Context, lister listers.FerryNamespaceLister, ferries updater, ferry *api.Ferry, limit int32) {
	if capacityOf(lister) < limit {
		ferry.Spec.Capacity++
		_, _ = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	}
}

func helperReadsBeforeItWritesUnsafe(ctx context.Context, lister listers.FerryNamespaceLister, ferries updater) {
	ferry, _ := lister.Get("dawn")
	growUpTo(ctx, lister, ferries, ferry, 11) // want informercopy/cache-write
}

func growTwice(ctx context.Context, lister listers.FerryNamespaceLister, ferries updater, ferry *api.Ferry) {
	growUpTo(ctx, lister, ferries, ferry, 11) // want stalesave/dropped-reply
	growUpTo(ctx, lister, ferries, ferry, 11)
}

func helperReadsBetweenItsWritesUnsafe(ctx context.Context, lister listers.FerryNamespaceLister, ferries updater) {
	ferry, _ := lister.Get("dawn")
	growTwice(ctx, lister, ferries, ferry) // want informercopy/cache-write
}
