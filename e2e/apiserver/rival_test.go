package apiserver

import (
	"reflect"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// TestSafeEditsKeepAnotherWritersWork has a rival come between the read and the save. A mended
// patch must add its change to the rival's. An update must be refused, and store nothing.
func TestSafeEditsKeepAnotherWritersWork(t *testing.T) {
	program := need(t, fixedControllers)
	for _, s := range scenarios {
		if savesNoFerry := s.immutable; s.unsafe || savesNoFerry {
			continue
		}
		t.Run(s.check, func(t *testing.T) {
			w := newWorld(t, s)
			want := w.stored()
			report := w.reconcile(program, s.check, "-rival")

			if patches := len(report.Patches) > 0; patches {
				want = s.fixed.stored
			} else if !strings.Contains(report.Error, "the object has been modified") {
				t.Errorf("Reconcile returned %q, want a conflict", report.Error)
			}
			want.Finalizers, want.Spec.Route = []string{harbor.RivalFinalizer}, harbor.RivalRoute
			if stored := w.stored(); !reflect.DeepEqual(stored, want) {
				t.Errorf("the server stores\n%+v, want\n%+v", stored, want)
			}
		})
	}
}
