package directive

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"
)

var comments = []struct {
	text    string
	want    Directive
	wantErr string
}{
	{text: "// an ordinary comment"},
	{text: "// aliaslint: ignores this one, as it is prose"},
	{text: "//nolint:aliaslint"},
	{text: "//aliaslint:ignore writeback the reply is not used", want: Directive{Ignores: []string{"writeback"}}},
	{text: "//aliaslint:ignore\ta,b\u00a0// why", want: Directive{Ignores: []string{"a", "b"}}},
	{text: "//aliaslint:cached", want: Directive{Returns: Cached}},
	{text: "//aliaslint:cached  shallow ", want: Directive{Returns: CachedShallow}},
	{text: "//aliaslint:fresh // decodes anew", want: Directive{Returns: Fresh}},
	{text: "//aliaslint:", wantErr: "must be followed by"},
	{text: "//aliaslint: ignore a why", wantErr: "with no space"},
	{text: "//aliaslint:ignore", wantErr: "needs a rule and a reason"},
	{text: "//aliaslint:ignore a", wantErr: "needs a reason"},
	{text: "//aliaslint:ignore a //", wantErr: "needs a reason"},
	{text: "//aliaslint:ignore a, b why", wantErr: "single commas"},
	{text: "//aliaslint:disable a why", wantErr: `unknown directive "disable"`},
	{text: "//aliaslint:fresh shallow", wantErr: `unknown directive "fresh shallow"`},
	{text: "// aliaslint:cached", wantErr: "exactly //aliaslint:cached"},
	{text: "/*aliaslint:ignore a why*/", wantErr: "exactly //aliaslint:ignore"},
}

func TestParse(t *testing.T) {
	for _, c := range comments {
		got, err := Parse(c.text)
		if (err != nil) != (c.wantErr != "") || err != nil && !strings.Contains(err.Error(), c.wantErr) {
			t.Errorf("Parse(%q) fails with %v, want %q", c.text, err, c.wantErr)
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("Parse(%q) = %+v, want %+v", c.text, got, c.want)
		}
	}
}

func TestReturns(t *testing.T) {
	doc := &ast.CommentGroup{List: []*ast.Comment{
		{Text: "// Get is documented."}, {Text: "//aliaslint:cached deep"}, {Text: "//aliaslint:fresh"},
	}}
	if got := Returns(doc); got != Fresh {
		t.Errorf("got %v, want the first valid directive, Fresh", got)
	}
	if got := Returns(nil); got != Unstated {
		t.Errorf("got %v without a comment, want Unstated", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range comments {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		d, err := Parse(comment)
		ignores, describes := len(d.Ignores) > 0, d.Returns != Unstated
		if ignores && describes {
			t.Errorf("%q has two effects", comment)
		}
		if valid := err == nil && strings.HasPrefix(comment, "//aliaslint:"); valid != (ignores || describes) {
			t.Errorf("%q gives %+v and %v; exactly the valid directives must have an effect", comment, d, err)
		}
		if slices.ContainsFunc(d.Ignores, func(rule string) bool { return rule == "" || strings.ContainsFunc(rule, unicode.IsSpace) }) {
			t.Errorf("%q ignores %q", comment, d.Ignores)
		}
	})
}
