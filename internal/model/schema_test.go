package model_test

import (
	"go/ast"
	"testing"

	"github.com/aliaslint/aliaslint/internal/model"
)

func TestOnlyMarkersAboutValuesAreSchemaRules(t *testing.T) {
	for comment, want := range map[string]bool{
		"// +kubebuilder:default=4":                              true,
		"//+kubebuilder:validation:Enum=a;b":                     true,
		"// +listType=set":                                       true,
		"// +kubebuilder:subresource:scale:specpath=.spec.hands": true,
		"// +required":                                           true,
		"// +optional":                                           false,
		"// +kubebuilder:validation:Optional":                    false,
		"// +kubebuilder:subresource:status":                     false,
		"// +k8s:deepcopy-gen:interfaces=a.Obj":                  false,
		"// Seats are adults + children.":                        false,
	} {
		if got := model.HasSchemaRule(&ast.CommentGroup{List: []*ast.Comment{{Text: comment}}}); got != want {
			t.Errorf("HasSchemaRule(%q) = %v, want %v", comment, got, want)
		}
	}
}
