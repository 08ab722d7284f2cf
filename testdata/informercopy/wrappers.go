package informercopy

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/listers"
	"fixtures/informercopy/shipyard"
)

type controller struct {
	lister  listers.FerryLister
	ferries clientset.FerryInterface
}

func (c *controller) cached(name string) (*api.Ferry, error) {
	return c.lister.Ferries("harbor").Get(name)
}

func (c *controller) copied(name string) (*api.Ferry, error) {
	ferry, err := c.cached(name)
	if err != nil {
		return nil, err
	}
	return ferry.DeepCopy(), nil
}

func (c *controller) cachedOrLive(ctx context.Context, name string) (*api.Ferry, error) {
	if ferry, err := c.cached(name); err == nil {
		return ferry, nil
	}
	return c.ferries.Get(ctx, name, metav1.GetOptions{})
}

func (c *controller) getterReturnsCachedObject(name string) error {
	ferry, err := c.cached(name)
	if err != nil {
		return err
	}
	ferry.Status.Phase = "Docked" // want informercopy/cache-write
	return nil
}

func (c *controller) callerCopiesWhatGetterReturns(name string) error {
	ferry, err := c.cached(name)
	if err != nil {
		return err
	}
	ferry = ferry.DeepCopy()
	ferry.Status.Phase = "Docked"
	return nil
}

func (c *controller) getterCopies(name string) error {
	ferry, err := c.copied(name)
	if err != nil {
		return err
	}
	ferry.Status.Phase = "Docked"
	return nil
}

func (c *controller) cacheFirstAPIAsFallback(ctx context.Context, name string) error {
	ferry, err := c.cachedOrLive(ctx, name)
	if err != nil {
		return err
	}
	ferry.Status.Phase = "Docked" // want informercopy/cache-write
	return nil
}

func (c *controller) readAgainFromAPIBeforeWrite(ctx context.Context, name string) error {
	ferry, err := c.cached(name)
	if err != nil || ferry.Status.Phase == "Docked" {
		return err
	}
	if ferry, err = c.ferries.Get(ctx, name, metav1.GetOptions{}); err != nil {
		return err
	}
	ferry.Status.Phase = "Docked"
	return nil
}

func awaitCreation(fetch func() (runtime.Object, error)) (runtime.Object, error) {
	for {
		if obj, err := fetch(); !apierrors.IsNotFound(err) {
			return obj, err
		}
		time.Sleep(time.Second)
	}
}

func (c *controller) create(ctx context.Context, ferry *api.Ferry) (*api.Ferry, error) {
	if _, err := c.ferries.Create(ctx, ferry, metav1.CreateOptions{}); err != nil {
		return nil, err
	}
	obj, err := awaitCreation(func() (runtime.Object, error) { return c.cached(ferry.Name) })
	if err != nil {
		return nil, err
	}
	return obj.(*api.Ferry), nil
}

func (c *controller) createReturnsCachedObjectFromCallback(ctx context.Context) error {
	ferry, err := c.create(ctx, &api.Ferry{})
	if err != nil {
		return err
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
	return nil
}

func typedFacadeOverStore(fleet *shipyard.Fleet, key string) {
	if ferry := fleet.Lookup(key); ferry != nil {
		delete(ferry.Annotations, "hold") // want informercopy/cache-write
	}
}

func typedFacadeThatCopies(fleet *shipyard.Fleet, key string) {
	if ferry := fleet.Checkout(key); ferry != nil {
		delete(ferry.Annotations, "hold")
	}
}

func clientLikeInterfaceServedFromLister(ctx context.Context, timetables shipyard.TimetableClient) error {
	timetable, err := timetables.Fetch(ctx, "summer")
	if err != nil {
		return err
	}
	timetable.Data["last"] = "23:00" // want informercopy/cache-write
	return nil
}
