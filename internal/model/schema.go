package model

import (
	"go/ast"
	"go/types"
	"iter"
	"regexp"
	"slices"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// schemaRule matches the markers of controller-gen and of Kubernetes' own generators that become a default or a validation.
var schemaRule = regexp.MustCompile(`^//\s*\+(kubebuilder:default|kubebuilder:validation:(?:[^O]|OneOf)|default\b|required\b|enum\b|immutable\b|k8s:(?:enum|required|immutable|minimum|maximum|maxLength|format))`)

// HasSchemaRule reports whether a comment has a marker by which the server checks a value, or fills it in.
func HasSchemaRule(comment *ast.CommentGroup) bool {
	return slices.ContainsFunc(comment.List, func(line *ast.Comment) bool { return schemaRule.MatchString(line.Text) })
}

// WayTo yields each type on the way to a field of an object of type t, with the step that leads on
// from it. The last is the type of the field itself, with no step. A type that is not known is nil.
func WayTo(t types.Type, field access.Field) iter.Seq2[types.Type, access.Step] {
	return func(yield func(types.Type, access.Step) bool) {
		for _, step := range append(slices.Clip(field), "") {
			if !yield(t, step) || t == nil {
				return
			}
			if collection, ok := t.Underlying().(interface{ Elem() types.Type }); ok && step == access.Elem {
				t = typeOfField(collection.Elem(), nil)
			} else {
				t = typeOfField(t, access.Field{step})
			}
		}
	}
}

// HasUnseenSchema reports whether t, which may be nil, can have rules or an encoding that no marker in sight tells of.
func HasUnseenSchema(t types.Type) bool {
	named, isNamed := types.Unalias(t).(*types.Named)
	return t == nil || isNamed && IsWellKnown(pathOf(named.Obj().Pkg())) || encodesItself(t)
}
