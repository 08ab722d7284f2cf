package informercopy

import (
	"maps"
	"slices"

	"fixtures/api"
	"fixtures/api/listers"
)

// A roster is copied in full, one element at a time.
type roster struct {
	Ferries []*api.Ferry
	ByPier  map[string]*api.Ferry
}

// limit: only a DeepCopy method is taken to treat all the elements of a list alike
func (r *roster) DeepCopy() *roster {
	out := &roster{Ferries: slices.Clone(r.Ferries), ByPier: maps.Clone(r.ByPier)}
	for i, ferry := range r.Ferries {
		if ferry != nil {
			out.Ferries[i] = ferry.DeepCopy()
		}
	}
	for pier, ferry := range r.ByPier {
		out.ByPier[pier] = ferry.DeepCopy()
	}
	return out
}

func copyReplacesEachElement(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	own := (&roster{Ferries: []*api.Ferry{ferry}, ByPier: map[string]*api.Ferry{"north": ferry}}).DeepCopy()
	own.Ferries[0].Status.Trips++
	own.ByPier["north"].Status.Trips++
	own.Ferries[0].Spec.Decks[0].Ramp.Lowered = true
}

// A voyage has copying methods that have not kept up with its fields.
type voyage struct {
	Ferry, Escort *api.Ferry
	Legs          []leg
}

type leg struct{ Relief *api.Ferry }

// limit: a test of a field says nothing of it in another function
func (v *voyage) DeepCopyInto(out *voyage) {
	*out = *v
	if v.Ferry != nil {
		out.Ferry = v.Ferry.DeepCopy()
	}
	if v.Legs != nil {
		out.Legs = make([]leg, len(v.Legs))
		copy(out.Legs, v.Legs)
	}
}

func (v *voyage) DeepCopy() *voyage {
	out := new(voyage)
	v.DeepCopyInto(out)
	return out
}

func copyIsAsDeepAsItsBody(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	planned := &voyage{Ferry: ferry, Escort: ferry, Legs: []leg{{ferry}}}
	done := planned.DeepCopy()
	done.Ferry.Status.Trips++
	done.Escort.Status.Trips++         // want informercopy/cache-write
	done.Legs[0].Relief.Status.Trips++ // want informercopy/cache-write
}
