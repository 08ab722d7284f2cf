package informercopy

import (
	"fixtures/api"
	"fixtures/api/listers"
)

type inspection struct {
	lister listers.FerryNamespaceLister
	checks []func(*api.Ferry) error
}

func newInspection(lister listers.FerryNamespaceLister, extra ...func(*api.Ferry) error) *inspection {
	return &inspection{lister, append(extra, checkHull)}
}

func yearlyInspection(lister listers.FerryNamespaceLister) *inspection {
	return newInspection(lister, stampAsInspected)
}

func checkHull(*api.Ferry) error { return nil }

func stampAsInspected(ferry *api.Ferry) error {
	ferry.Status.Phase = "Inspected"
	return nil
}

// limit: a finding in a function that is handed to a call stands in that function.
func (i *inspection) stepsFromTheConstructor(name string) {
	ferry, _ := i.lister.Get(name)
	for _, check := range i.checks {
		_ = check(ferry) // want informercopy/cache-write
	}
}

var byWeather = map[string]func(*api.Ferry){
	"storm": func(ferry *api.Ferry) { ferry.Spec.Paused = true },
}

func stepFromAPackageLevelMap(lister listers.FerryNamespaceLister, weather string) {
	ferry, _ := lister.Get("flagship")
	byWeather[weather](ferry) // want informercopy/cache-write
	byWeather[weather](ferry.DeepCopy())
}

type refit struct{ ferry *api.Ferry }

func (r *refit) takeOver() { r.ferry = r.ferry.DeepCopy() }
func (r *refit) repaint()  { r.ferry.Status.Phase = "Painted" }

// limit: the order of a list of steps is known where one loop calls each of them itself.
func stepsThatCopyFirst(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("flagship")
	r := &refit{ferry}
	for _, step := range []func(){r.takeOver, r.repaint} {
		step()
	}
}

// limit: a finding in a function that is handed to a call stands in that function.
func stepsThatCopyTooLate(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("flagship")
	r := &refit{ferry}
	for _, step := range []func(){r.repaint, r.takeOver} {
		step() // want informercopy/cache-write
	}
}

type refitStep interface{ apply(*refit) }

type (
	takingOver struct{}
	repainting struct{}
)

func (takingOver) apply(r *refit) { r.takeOver() }
func (repainting) apply(r *refit) { r.repaint() }

// limit: the order of a list of steps is known where one loop calls each of them itself.
func methodsOfListedStepsCopyFirst(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("flagship")
	r := &refit{ferry}
	for _, step := range []refitStep{takingOver{}, repainting{}} {
		step.apply(r)
	}
}

func methodsOfListedStepsCopyTooLate(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("flagship")
	r := &refit{ferry}
	for _, step := range []refitStep{repainting{}, takingOver{}} {
		step.apply(r) // want informercopy/cache-write
	}
}
