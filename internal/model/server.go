package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// The options that mark a client for a subresource other than the status.
const (
	SpecSubResource  Option = "subresource of the spec"
	OtherSubResource Option = "other subresource" // its body is not the object, or its name is not known
)

// SubResourceNamed returns the option for a subresource, or "" for one that stores the status.
func SubResourceNamed(name string) Option {
	switch name {
	case "status", "approval":
		return ""
	case "resize", "ephemeralcontainers", "finalize":
		return SpecSubResource
	}
	return OtherSubResource
}

const userMetadata = "Labels Annotations Finalizers OwnerReferences"

// resetWithStatus is the metadata that a status write does not store, by built-in
// group and kind. The other built-in kinds store all of it, and custom resources none.
var resetWithStatus = map[string]string{
	"apps.Deployment":                        "Labels",
	"core.Pod":                               "OwnerReferences",
	"apiserverinternal.StorageVersion":       userMetadata,
	"flowcontrol.FlowSchema":                 userMetadata,
	"flowcontrol.PriorityLevelConfiguration": userMetadata,
	"resource.ResourceClaim":                 userMetadata,
	"storage.VolumeAttachment":               userMetadata,
}

// AlsoStores reports whether the server stores a field of a built-in kind that lies
// outside the parts that a request is for. The type t is nil if the kind is not known.
func AlsoStores(t types.Type, verb Verb, parts access.Part, field access.Field) bool {
	switch kind := builtInKind(t); {
	case verb == Create:
		return kind == "core.Node"
	case parts == access.Status && field.Part()&access.Metadata != 0:
		return !slices.ContainsFunc(strings.Fields(resetWithStatus[kind]), func(name string) bool {
			return access.Field{access.Meta, access.Step(name)}.Contains(field)
		})
	}
	return false
}

func builtInKind(t types.Type) string {
	group, versioned, _ := strings.Cut(strings.TrimPrefix(typeName(t), "k8s.io/api/"), "/")
	_, kind, _ := strings.Cut(versioned, ".")
	return group + "." + kind
}
