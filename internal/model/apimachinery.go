package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

const (
	machinery = "k8s.io/apimachinery/pkg/"
	metav1    = machinery + "apis/meta/v1"
	metaPkg   = machinery + "api/meta"
)

// Fields of ObjectMeta that have a getter and a setter.
const (
	sharedMetadata = "Labels Annotations Finalizers OwnerReferences ManagedFields DeletionTimestamp DeletionGracePeriodSeconds"
	plainMetadata  = "Name Namespace GenerateName UID ResourceVersion Generation SelfLink CreationTimestamp"
)

func apimachinery() library {
	r := rows{}
	for name := range strings.FieldsSeq(sharedMetadata + " " + plainMetadata) {
		field := access.Step(name)
		r.add(metav1+".ObjectMeta", "Get"+name, Returns{receiver.to(field)})
		r.add(metav1+".ObjectMeta", "Set"+name, Assigns{receiver.to(field), arg(0)})
		r.add(metav1+".Object", "Get"+name, Returns{receiver.meta(field)})
		r.add(metav1+".Object", "Set"+name, Assigns{receiver.meta(field), arg(0)})
	}
	for name := range strings.FieldsSeq("Labels Annotations Name Namespace GenerateName UID SelfLink") {
		r.add(metaPkg+".MetadataAccessor", name, Returns{arg(0).meta(access.Step(name))})
		r.add(metaPkg+".MetadataAccessor", "Set"+name, Assigns{arg(0).meta(access.Step(name)), arg(1)})
	}
	r.add(RuntimePackage+".ResourceVersioner", "SetResourceVersion", Assigns{arg(0).meta("ResourceVersion"), arg(1)})
	r.add(metaPkg+".MetadataAccessor", "SetKind SetAPIVersion", Alters{arg(0).to("TypeMeta")})
	r.add(metaPkg, "TypeAccessor", Returns{arg(0).to("TypeMeta").address()})
	r.add(metav1+".Type", "SetKind SetAPIVersion", Alters{receiver.to()})
	r.add(metav1+".ObjectMeta", "GetObjectMeta", Returns{receiver})
	r.add(metav1+".ObjectMetaAccessor", "GetObjectMeta", Returns{receiver})
	r.add(metav1+".TypeMeta", "GetObjectKind", Returns{receiver})
	r.add(metav1+".TypeMeta", "SetGroupVersionKind", Alters{receiver.to()})
	r.add(RuntimePackage+".Object", "GetObjectKind", Returns{receiver.to("TypeMeta").address()})
	r.add(RuntimePackage+"/schema.ObjectKind", "SetGroupVersionKind", Alters{receiver.to()})
	r.add(metav1, "SetMetaDataLabel", byKey(arg(1)), Inserts{arg(0).to("Labels")})
	r.add(metav1, "SetMetaDataAnnotation", byKey(arg(1)), Inserts{arg(0).to("Annotations")})
	r.add(metav1, "ResetObjectMetaForStatus", Alters{arg(0).to(access.Meta)})
	r.add(metav1, "GetControllerOfNoCopy", Returns{arg(0).meta("OwnerReferences").elems().address()})
	r.add(metav1, "AddLabelToSelector", byKey(arg(1)), Inserts{arg(0).to("MatchLabels")}, Returns{arg(0)})

	r.add(metaPkg, "Accessor", Returns{arg(0)})
	r.add(metaPkg, "AsPartialObjectMetadata", Returns{New{access.Path{access.Meta}, arg(0).to(access.Meta)}})
	r.add(metaPkg, "SetStatusCondition", byCondition(arg(1)), Inserts{arg(0).to()})
	r.add(metaPkg, "RemoveStatusCondition", byCondition(arg(1)), Appends{arg(0).to()})
	r.add(metaPkg, "FindStatusCondition", byCondition(arg(1)), Returns{arg(0).elems().address()})
	items := arg(0).to("Items").elems().address()
	r.add(metaPkg, "ExtractList", Returns{listOf(items)})
	r.add(metaPkg, "EachListItem", Calls{Func: arg(1), Args: []Source{items}})
	shallowItem := New{Holds: arg(0).to("Items").elems()}
	r.add(metaPkg, "ExtractListWithAlloc", Returns{listOf(shallowItem)})
	r.add(metaPkg, "EachListItemWithAlloc", Calls{Func: arg(1), Args: []Source{shallowItem}})
	r.add(metaPkg, "SetList", Assigns{arg(0).to("Items"), listOf(arg(1).elems().to())})

	r.add(RuntimePackage+".Scheme", "Convert", Converts{arg(0), arg(1)})
	r.add(RuntimePackage+".ObjectConvertor", "Convert", Converts{arg(0), arg(1)})
	r.add(RuntimePackage, "Scheme.Default ObjectDefaulter.Default", Defaults{arg(0).to("Spec")})
	r.add(RuntimePackage, "SetZeroValue", Decodes{Into: arg(0)})
	r.add(RuntimePackage+".Scheme", "UnsafeConvertToVersion", Returns{arg(0)})
	r.add(RuntimePackage, "DeepCopyJSON DeepCopyJSONValue", Returns{DeepCopy{arg(0)}})
	r.add(RuntimePackage, "DecodeInto", Decodes{Into: arg(2), OnTop: true})
	r.add(RuntimePackage+".Decoder", "Decode", decodesObject...)
	r.add(RuntimePackage, "Encode", Returns{DeepCopy{arg(1)}})
	r.add(machinery+"util/json", "Marshal", Returns{DeepCopy{arg(0)}})
	r.add(machinery+"util/json", "Unmarshal", Decodes{Into: arg(1), OnTop: true})
	r.add(machinery+"util/yaml", "Unmarshal UnmarshalStrict", Decodes{Into: arg(1), OnTop: true})
	r.add(machinery+"util/yaml", "YAMLOrJSONDecoder.Decode YAMLToJSONDecoder.Decode", Decodes{Into: arg(0), OnTop: true})
	const strategic = machinery + "util/strategicpatch"
	r.add(strategic, "CreateTwoWayMergePatch CreateTwoWayMergePatchUsingLookupPatchMeta", twoWayDiff...)
	r.add(strategic, "CreateTwoWayMergeMapPatch CreateTwoWayMergeMapPatchUsingLookupPatchMeta", twoWayDiff...)
	r.add(strategic, "CreateThreeWayMergePatch", threeWayDiff...)
	r.add(machinery+"util/jsonmergepatch", "CreateThreeWayJSONMergePatch", threeWayDiff...)
	r.add(strategic, "StrategicMergeMapPatch StrategicMergeMapPatchUsingLookupPatchMeta",
		Alters{arg(0).elems()}, Alters{arg(1).elems()}, Returns{arg(0)})
	r.add("k8s.io/apimachinery/third_party/forked/golang/reflect.Equalities", "DeepEqual DeepDerivative", Compares{arg(0), arg(1)})
	r.add(machinery+"labels", "Equals", Compares{arg(0), arg(1)})
	r.add(machinery+"labels", "Merge", Returns{Fresh{}})
	r.add(machinery+"api/resource.Quantity", "Add Sub Mul Neg Set SetMilli SetScaled RoundUp", Alters{receiver.to()})

	const wait = machinery + "util/wait"
	r.add(wait, "Until NonSlidingUntil Forever JitterUntil BackoffUntil", retries(0))
	r.add(wait, "NonSlidingUntilWithContext JitterUntilWithContext BackoffUntilWithContext", retries(1))
	r.add(wait, "PollInfiniteWithContext PollImmediateInfiniteWithContext", retries(2))
	r.add(wait, "ExponentialBackoff PollInfinite PollImmediateInfinite PollUntil PollImmediateUntil UntilWithContext", retries(1))
	r.add(wait, "Poll PollImmediate ExponentialBackoffWithContext PollUntilWithContext PollImmediateUntilWithContext", retries(2))
	r.add(wait, "PollWithContext PollImmediateWithContext PollUntilContextCancel", retries(3))
	r.add(wait, "PollUntilContextTimeout", retries(4))
	return library{funcs: r, conventions: []shape{
		{"DeepCopy", IsCopier, copies},
		{"DeepCopyObject", IsCopier, copies},
		{"DeepCopyInto", IsCopier, []Effect{CopiesInto{receiver, arg(0)}}},
	}, shapes: []shape{{"", copiesAsInterface, copies}, {"Decode", isSerializer, decodesObject}}}
}

var (
	copies = []Effect{Returns{DeepCopy{receiver}}}
	// A decoder fills the object that it is given if that has the right kind, and else makes one.
	decodesObject = []Effect{Decodes{Into: arg(2), OnTop: true}, Returns{Either{arg(2), Fresh{}}}}

	twoWayDiff = diffOf(arg(1), arg(0))
	// What a three-way patch adds and changes is the difference from its third argument.
	threeWayDiff = diffOf(arg(1), arg(2))
)

func diffOf(target, base Ref) []Effect {
	return []Effect{Requests{Verb: Diff, Object: target, Base: base, Stores: everything}, Returns{Diffed}}
}

func isSerializer(fn *types.Func) bool { return isMethod(3, 3)(fn) && paramIs(fn, 2, IsRuntimeObject) }

// IsCopier reports whether fn, which may be nil, is one of the three methods by
// which Kubernetes copies a value. Where its body is in sight, that says how deep it goes.
func IsCopier(fn *types.Func) bool {
	if fn == nil {
		return false
	}
	isSelf := func(t types.Type) bool {
		return typeName(t) == typeName(receiverOf(fn)) || types.IsInterface(t) || types.IsInterface(receiverOf(fn))
	}
	switch fn.Name() {
	case "DeepCopy", "DeepCopyObject":
		return isMethod(0, 1)(fn) && isSelf(resultOf(fn))
	case "DeepCopyInto":
		return isMethod(1, 0)(fn) && paramIs(fn, 0, isSelf)
	}
	return false
}

// copiesAsInterface matches the methods that deepcopy-gen writes for an interface of the user's.
func copiesAsInterface(fn *types.Func) bool {
	return strings.HasPrefix(fn.Name(), "DeepCopy") && isMethod(0, 1)(fn) && types.IsInterface(resultOf(fn))
}

func isMethod(params, results int) func(*types.Func) bool {
	return func(fn *types.Func) bool {
		signature := fn.Signature()
		return signature.Recv() != nil && signature.Params().Len() == params && signature.Results().Len() == results
	}
}

// MetadataMethod returns the method of metav1.Object that fn declares anew, as
// an interface does that picks a few of them.
func MetadataMethod(fn *types.Func) ([]Effect, bool) {
	effects, ok := table.funcs[metav1+".Object."+fn.Name()]
	return effects, ok && fn.Signature().Params().Len()+fn.Signature().Results().Len() == 1
}

// IsObjectMeta reports whether t is metav1.ObjectMeta or points to it.
func IsObjectMeta(t types.Type) bool { return typeName(t) == metav1+".ObjectMeta" }

// IsTypedObject reports whether t is the struct of a typed API object.
func IsTypedObject(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return false
	}
	var hasKind, hasMeta bool
	for field := range fields.Fields() {
		hasKind = hasKind || field.Name() == "TypeMeta"
		hasMeta = hasMeta || field.Name() == string(access.Meta) && IsObjectMeta(field.Type())
	}
	return hasKind && hasMeta
}

// IsConfiguration reports whether t is the struct of a component's configuration file, which has a kind but no metadata.
func IsConfiguration(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && !IsTypedObject(t) && !IsList(t) &&
		slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return typeName(field.Type()) == metav1+".TypeMeta" })
}

// IsObjectInterface reports whether t is an interface that API objects implement.
func IsObjectInterface(t types.Type) bool {
	return types.IsInterface(t) && (method(t, "DeepCopyObject") != nil || method(t, "GetResourceVersion") != nil)
}

// IsMetadataInterface reports whether t is metav1.Object, which has no method to copy an object.
func IsMetadataInterface(t types.Type) bool {
	return typeName(t) == metav1+".Object" && types.IsInterface(t)
}

// RuntimePackage declares Object, the interface by which any API object can be copied.
const RuntimePackage = machinery + "runtime"

// IsRuntimeObject reports whether t is runtime.Object.
func IsRuntimeObject(t types.Type) bool { return typeName(t) == RuntimePackage+".Object" }

// IsList reports whether t, which may be nil, is the struct of a list of API objects.
func IsList(t types.Type) bool {
	if t == nil {
		return false
	}
	items, _, _ := types.LookupFieldOrMethod(t, true, nil, string(access.Items))
	return items != nil && !IsTypedObject(t)
}

// EncodesOwnSpec reports whether the object type t, which may be nil, has a spec with its own MarshalJSON.
func EncodesOwnSpec(t types.Type) bool {
	if t == nil {
		return false
	}
	spec, _, _ := types.LookupFieldOrMethod(t, true, nil, "Spec")
	return spec != nil && method(spec.Type(), "MarshalJSON") != nil
}

// IsBuiltIn reports whether Kubernetes itself declares the type t.
func IsBuiltIn(t types.Type) bool { return strings.HasPrefix(typeName(t), "k8s.io/api/") }

// IsObjectKey reports whether t names an object by namespace and name.
func IsObjectKey(t types.Type) bool { return typeName(t) == machinery+"types.NamespacedName" }

// IsSetByServer reports whether object is a string of the metadata that every
// stored object has, or its getter.
func IsSetByServer(object types.Object) bool {
	name := strings.TrimPrefix(object.Name(), "Get")
	return pathOf(object.Pkg()) == metav1 && (name == "ResourceVersion" || name == "UID")
}

// IsDeletionTimestamp reports whether a field or a getter gives an object's deletion timestamp.
func IsDeletionTimestamp(object types.Object) bool {
	return strings.TrimPrefix(object.Name(), "Get") == "DeletionTimestamp" && strings.HasPrefix(pathOf(object.Pkg()), metav1)
}
