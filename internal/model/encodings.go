package model

import (
	"go/types"
	"strings"
)

// encodings are the decoders outside Go and Kubernetes. Like encoding/json, they
// reuse the maps and pointers that they find.
func encodings() library {
	r := rows{}
	for _, pkg := range []string{"sigs.k8s.io/yaml", "gopkg.in/yaml.v2", "go.yaml.in/yaml/v2"} {
		r.add(pkg, "Unmarshal UnmarshalStrict", Decodes{Into: arg(1), OnTop: true})
	}
	for _, pkg := range []string{"gopkg.in/yaml.v2", "go.yaml.in/yaml/v2"} {
		r.add(pkg, "Decoder.Decode", Decodes{Into: arg(0), OnTop: true})
	}
	for _, pkg := range []string{"gopkg.in/yaml.v3", "go.yaml.in/yaml/v3"} {
		r.add(pkg, "Unmarshal", Decodes{Into: arg(1), OnTop: true})
		r.add(pkg, "Decoder.Decode Node.Decode", Decodes{Into: arg(0), OnTop: true})
	}
	r.add("sigs.k8s.io/json", "UnmarshalCaseSensitivePreserveInts UnmarshalStrict", Decodes{Into: arg(1), OnTop: true})
	return library{funcs: r}
}

func protobuf() library {
	r := rows{}
	for _, pkg := range []string{"google.golang.org/protobuf/proto", "github.com/golang/protobuf/proto", "github.com/gogo/protobuf/proto"} {
		r.add(pkg, "Merge", mergesInto...)
		r.add(pkg, "Clone", Returns{DeepCopy{arg(0)}})
		r.add(pkg, "Equal", Compares{arg(0), arg(1)})
		r.add(pkg, "Unmarshal", Decodes{Into: arg(1)})
	}
	r.add("google.golang.org/protobuf/proto", "CloneOf", Returns{DeepCopy{arg(0)}})
	r.add("google.golang.org/protobuf/proto", "Reset", Decodes{Into: arg(0)})
	r.add("google.golang.org/protobuf/encoding/protojson", "Unmarshal", Decodes{Into: arg(1)})

	// The methods that are generated for API types are long, and say no more than this.
	var shapes []shape
	for name := range strings.FieldsSeq("Unmarshal XXX_Unmarshal") {
		shapes = append(shapes, shape{name, onMessage, []Effect{Decodes{Into: receiver, OnTop: true}}})
	}
	for name := range strings.FieldsSeq("Marshal MarshalTo MarshalToSizedBuffer Size String XXX_Marshal XXX_Size") {
		shapes = append(shapes, shape{name, onMessage, []Effect{Returns{Fresh{}}}})
	}
	return library{funcs: r, conventions: shapes}
}

func onMessage(fn *types.Func) bool {
	return fn.Signature().Recv() != nil && method(receiverOf(fn), "MarshalTo") != nil &&
		method(receiverOf(fn), "Unmarshal") != nil && method(receiverOf(fn), "Size") != nil
}
