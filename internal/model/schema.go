package model

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

var (
	marker = regexp.MustCompile(`^//\s*\+\w`)
	// harmlessMarker matches those of controller-gen and of Kubernetes' generators that say nothing of a value.
	harmlessMarker = regexp.MustCompile(`\+(optional|genclient|k8s:(deepcopy|openapi|conversion)-gen|kubebuilder:(object|subresource:status|printcolumn|resource|storageversion|validation:Optional))\b`)
)

// HasSchemaRule reports whether a comment has a marker by which the server may check a value, or fill it in.
func HasSchemaRule(comment *ast.CommentGroup) bool {
	return slices.ContainsFunc(comment.List, func(line *ast.Comment) bool {
		return marker.MatchString(line.Text) && !harmlessMarker.MatchString(line.Text)
	})
}

// HasOwnPart reports whether t, or a type of the user's that it is made of, passes the test.
func HasOwnPart(t types.Type, test func(*types.TypeName) bool) bool {
	seen := map[types.Type]bool{}
	var has func(types.Type) bool
	has = func(t types.Type) bool {
		if t == nil || seen[t] {
			return false
		}
		seen[t] = true
		switch t := t.(type) {
		case *types.Alias:
			return test(t.Obj()) || has(t.Rhs())
		case *types.Named:
			return !IsWellKnown(pathOf(t.Obj().Pkg())) && (test(t.Obj()) || has(t.Underlying()))
		case *types.Struct:
			return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return has(field.Type()) })
		case *types.Map:
			return has(t.Key()) || has(t.Elem())
		case interface{ Elem() types.Type }:
			return has(t.Elem())
		}
		return false
	}
	return has(t)
}

// HasUnseenSchema reports whether a field of an object of type t may have rules or an encoding that no marker in sight tells of.
func HasUnseenSchema(t types.Type, field access.Field) bool {
	named, isNamed := types.Unalias(t).(*types.Named)
	switch {
	case t == nil, isNamed && IsWellKnown(pathOf(named.Obj().Pkg())), encodesItself(t):
		return true
	case len(field) == 0:
		return false
	}
	if declared, _ := declarationOf(t, field[0]); declared != nil && declared.Embedded() {
		return true // an outer field of the same JSON name may hide it
	}
	if collection, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return HasUnseenSchema(collection.Elem(), field[1:])
	}
	return HasUnseenSchema(typeOfField(t, field[:1]), field[1:])
}
