package access

import "testing"

func TestTypedAndUnstructuredPathsGiveOneField(t *testing.T) {
	typed := FieldOf(Path{Meta, "Labels", Deref, Elem})
	unstructured := FieldOf(Path{Content, Deref, "metadata", Deref, "labels", Deref, Elem})
	if !typed.Contains(unstructured) || !unstructured.Contains(typed) || typed.String() != "Labels" {
		t.Errorf("got %v and %v, want Labels twice", typed, unstructured)
	}
}

func TestPartsAreWhatTheServerStoresSeparately(t *testing.T) {
	for want, fields := range map[Part][]Field{
		Spec:     {{"Spec", "Route"}, {"Data", Elem}},
		Status:   {{"Status"}, {"status", "phase"}},
		Metadata: {{Meta, "Finalizers"}},
		Identity: {{Meta, "ResourceVersion"}, {"TypeMeta", "Kind"}},
		Whole:    {{}},
	} {
		for _, field := range fields {
			if got := field.Part(); got != want {
				t.Errorf("%v lies in the parts %04b, want %04b", field, got, want)
			}
		}
	}
}

func TestFieldKnowsWhatHoldsIt(t *testing.T) {
	name := Field{"Spec", "Decks", Elem, "Name"}
	if got := name.Collection().String() + " " + name.Section().String(); got != "Spec.Decks Spec" {
		t.Errorf("the list and the section of %v are %s", name, got)
	}
	if !name.Overlaps(Field{"Spec"}) || name.Contains(Field{"Spec"}) || name.Overlaps(Field{"Spec", "Stops"}) {
		t.Errorf("%v must lie in the spec, and apart from its other fields", name)
	}
}

func TestOnlyAPathThroughAReferenceReachesSharedMemory(t *testing.T) {
	if (Path{"Spec", "Route"}).Leaves() || !(Path{"Spec", "Fares", Deref, Elem}).Leaves() || !(Path{"Spec", Rest}).Leaves() {
		t.Error("a copy of a struct shares what is behind its references, and nothing else")
	}
}
