package informercopy

import (
	"fmt"
	"maps"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"

	"fixtures/api"
	"fixtures/api/listers"
)

func copyOfAnotherVariable(lister listers.FerryNamespaceLister) *api.Ferry {
	ferry, _ := lister.Get("dawn")
	other, _ := lister.Get("dusk")
	other = other.DeepCopy()
	ferry.Spec.Route = other.Spec.Route // want informercopy/cache-write
	return other
}

func copyKeptAsBaseline(lister listers.FerryNamespaceLister) bool {
	ferry, _ := lister.Get("dawn")
	baseline := ferry.DeepCopy()
	ferry.Status.MarkReady() // want informercopy/cache-write
	return equality.Semantic.DeepEqual(baseline.Status, ferry.Status)
}

func copyOnAnotherBranch(lister listers.FerryNamespaceLister, storm bool) {
	ferry, _ := lister.Get("dawn")
	if storm {
		ferry = ferry.DeepCopy()
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
}

func copyAfterTheWrite(lister listers.FerryNamespaceLister) *api.Ferry {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Paused = true // want informercopy/cache-write
	return ferry.DeepCopy()
}

func copyInShadowingVariable(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	if ferry.Spec.Crew == nil {
		ferry := ferry.DeepCopy()
		ferry.Spec.Paused = true
	}
	ferry.Status.Trips++ // want informercopy/cache-write
}

func copyOfOnePartOnly(lister listers.FerryNamespaceLister) *api.Ferry {
	cached, _ := lister.Get("dawn")
	ferry := *cached
	ferry.Status = *cached.Status.DeepCopy()
	ferry.Status.MarkReady()
	ferry.Spec.Fares["adult"] = "12" // want informercopy/cache-write
	return &ferry
}

func copyGivenACachedMapAgain(lister listers.FerryNamespaceLister) *api.Ferry {
	cached, _ := lister.Get("dawn")
	ferry := cached.DeepCopy()
	ferry.Labels = cached.Labels
	ferry.Labels["pier"] = "north" // want informercopy/cache-write
	return ferry
}

func copyCheckedButOriginalKept(lister listers.FerryNamespaceLister) {
	ferries, _ := lister.List(labels.Everything())
	var coastal []*api.Ferry
	for _, ferry := range ferries {
		defaulted := ferry.DeepCopy()
		defaulted.Default()
		if defaulted.Spec.Route == "coastal" {
			coastal = append(coastal, ferry)
		}
	}
	pauseAll(coastal) // want informercopy/cache-write
}

func copyCheckedAndKept(lister listers.FerryNamespaceLister) {
	ferries, _ := lister.List(labels.Everything())
	var coastal []*api.Ferry
	for _, ferry := range ferries {
		defaulted := ferry.DeepCopy()
		defaulted.Default()
		if defaulted.Spec.Route == "coastal" {
			coastal = append(coastal, defaulted)
		}
	}
	pauseAll(coastal)
}

func variableReboundToItsCopy(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry = ferry.DeepCopy()
	ferry.Labels["pier"] = "north"
}

func rangeVariableReboundToItsCopy(lister listers.FerryNamespaceLister) {
	ferries, _ := lister.List(labels.Everything())
	for _, ferry := range ferries {
		ferry = ferry.DeepCopy()
		ferry.Labels["pier"] = "north"
	}
}

func pausedCopy(ferry *api.Ferry) *api.Ferry {
	ferry = ferry.DeepCopy()
	ferry.Spec.Paused = true
	return ferry
}

func parameterReboundToItsCopy(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	pausedCopy(ferry).Labels["pier"] = "north"
}

func cachedWhenFoundNewOtherwise(lister listers.FerryNamespaceLister) *api.Ferry {
	ferry, err := lister.Get("dawn")
	if apierrors.IsNotFound(err) {
		ferry = &api.Ferry{}
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
	return ferry
}

func copyWhenFoundNewOtherwise(lister listers.FerryNamespaceLister) (*api.Ferry, error) {
	ferry, err := lister.Get("dawn")
	switch {
	case apierrors.IsNotFound(err):
		ferry = &api.Ferry{}
	case err != nil:
		return nil, err
	default:
		ferry = ferry.DeepCopy()
	}
	ferry.Spec.Paused = true
	return ferry, nil
}

func copyAndWriteUnderTheSameCondition(lister listers.FerryNamespaceLister, storm bool) *api.Ferry {
	ferry, _ := lister.Get("dawn")
	if storm {
		ferry = ferry.DeepCopy()
	}
	fmt.Println("inspecting", ferry.Name)
	if storm {
		ferry.Spec.Paused = true
	}
	return ferry
}

func copyAndWriteUnderDifferentConditions(lister listers.FerryNamespaceLister, storm, fog bool) *api.Ferry {
	ferry, _ := lister.Get("dawn")
	if storm {
		ferry = ferry.DeepCopy()
	}
	if fog {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return ferry
}

// limit: a flag is not followed through a pointer or a closure that sets it
func copyOnWriteFlag(lister listers.FerryNamespaceLister, fares map[string]string) *api.Ferry {
	ferry, _ := lister.Get("dawn")
	copied := false
	for class, price := range fares {
		if ferry.Spec.Fares[class] == price {
			continue
		}
		if !copied {
			ferry, copied = ferry.DeepCopy(), true
		}
		ferry.Spec.Fares[class] = price
	}
	return ferry
}

func copyOnWriteNilCheck(lister listers.FerryNamespaceLister, fares map[string]string) *api.Ferry {
	cached, _ := lister.Get("dawn")
	var changed *api.Ferry
	for class, price := range fares {
		if changed == nil {
			changed = cached.DeepCopy()
		}
		changed.Spec.Fares[class] = price
	}
	return changed
}

func deepCopyInto(lister listers.FerryNamespaceLister) *api.Ferry {
	cached, _ := lister.Get("dawn")
	var ferry api.Ferry
	cached.DeepCopyInto(&ferry)
	ferry.Labels["pier"] = "north"
	return &ferry
}

func mapCloned(lister listers.FerryNamespaceLister) map[string]string {
	ferry, _ := lister.Get("dawn")
	selector := maps.Clone(ferry.Labels)
	selector["pier"] = "north"
	return selector
}

func mapCopiedByLoop(lister listers.FerryNamespaceLister) map[string]string {
	ferry, _ := lister.Get("dawn")
	selector := make(map[string]string, len(ferry.Labels))
	for key, value := range ferry.Labels {
		selector[key] = value
	}
	selector["pier"] = "north"
	return selector
}

// limit: a test of a field says nothing of it in another function
func onlyTheNewObjectLacksAResourceVersion(lister listers.FerryNamespaceLister) {
	ferry, err := lister.Get("dawn")
	if err != nil {
		ferry = &api.Ferry{}
	}
	if ferry.ResourceVersion == "" {
		ferry.Default()
	}
	if ferry.GetUID() != "" {
		ferry.Spec.Paused = true // want informercopy/cache-write
	} else {
		ferry.Spec.Route = "coastal"
	}
}

// limit: a test of a field says nothing of it in another function
func onlyTheNewObjectLacksAUID(lister listers.FerryNamespaceLister) {
	ferry, err := lister.Get("dawn")
	if err != nil {
		ferry = &api.Ferry{}
	}
	if string(ferry.UID) == "" {
		ferry.UID = "ghost"
	}
}
