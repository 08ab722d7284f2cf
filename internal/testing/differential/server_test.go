package differential

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

var shorthand = strings.NewReplacer(
	"SPEC", "ferry.Spec.Route = probe.NewValue()",
	"STATUS", "ferry.Status.Route = probe.NewValue()",
	"LABEL", `ferry.Labels["a"] = probe.NewValue()`,
	"DEEP", "base := ferry.DeepCopy()",
	"SHALLOW", "base := new(*ferry)",
	"UPDATE", "Update(ctx, ferry)",
	"PATCH", "Patch(ctx, ferry, client.MergeFrom(base))",
)

// The expectations are what controller-runtime and kube-apiserver do with a custom resource.
func TestServerLosesWhatTheRealOneLoses(t *testing.T) {
	cases := []struct {
		code string
		lost []probe.Kind
	}{
		{"DEEP; SPEC; LABEL; c.PATCH", nil},
		{"base := ferry; SPEC; c.PATCH", []probe.Kind{probe.SameBase}},
		{"SHALLOW; SPEC; c.PATCH", nil},
		{"SHALLOW; SPEC; LABEL; c.PATCH", []probe.Kind{probe.ShallowBase}},
		{"SPEC; DEEP; LABEL; c.PATCH", []probe.Kind{probe.LateBase}},
		{"ferry.Spec.Stops[0].Port = probe.NewValue(); DEEP; ferry.Spec.Stops[0].Pier = probe.NewValue(); c.PATCH", nil},
		{"DEEP; SPEC; c.Patch(ctx, base, client.MergeFrom(ferry))", []probe.Kind{probe.Swapped}},
		{"DEEP; SPEC; STATUS; c.PATCH; c.Status().PATCH", []probe.Kind{probe.Erased}},
		{"DEEP; SPEC; c.PATCH; STATUS; c.Status().PATCH", nil},
		{"LABEL; c.Status().UPDATE; c.UPDATE", []probe.Kind{probe.Erased}},
		{"STATUS; c.Get(ctx, client.ObjectKey{}, ferry); c.Status().UPDATE", []probe.Kind{probe.Erased}},
		{"STATUS; c.UPDATE", nil},
		{"STATUS; c.UPDATE; STATUS; c.Status().UPDATE", nil},
		{"STATUS; kept := ferry.Status; c.UPDATE; ferry.Status = kept; c.Status().UPDATE", nil},
	}
	var programs []*program
	for i, c := range cases {
		name := fmt.Sprint("P", i)
		function := fmt.Sprintf("func %s(%sferry *api.Ferry) error {\n%s\nreturn nil\n}\n", name, requestParams, shorthand.Replace(c.code))
		programs = append(programs, &program{name: name, function: function})
	}
	outcomes := writeModule(t, requestPrograms, programs).run(t)
	for i, c := range cases {
		var lost []probe.Kind
		for _, fault := range (trial{Outcome: outcomes[programs[i].name]}).unexcused() {
			lost = append(lost, fault.Kind)
		}
		if !slices.Equal(lost, c.lost) {
			t.Errorf("%s: got %v, want %v", c.code, lost, c.lost)
		}
	}
}
