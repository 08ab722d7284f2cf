package apiserver

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestBuggyControllersDoDamage(t *testing.T) {
	program := need(t, buggyControllers)
	for _, s := range scenarios {
		t.Run(s.check, func(t *testing.T) { s.play(t, program, s.buggy) })
	}
}

func TestFixedControllersDoTheirJob(t *testing.T) {
	program := need(t, fixedControllers)
	for _, s := range scenarios {
		t.Run(s.check, func(t *testing.T) { s.play(t, program, s.fixed) })
	}
}

func (s scenario) play(t *testing.T, program string, want outcome) {
	t.Helper()
	w := newWorld(t, s)
	report := w.reconcile(program, s.check)

	if (report.Error == "") != (want.refusal == "") || !strings.Contains(report.Error, want.refusal) {
		t.Errorf("Reconcile returned the error %q, want one with %q", report.Error, want.refusal)
	}
	if stored := w.stored(); !reflect.DeepEqual(stored, want.stored) {
		t.Errorf("the server stores\n%+v, want\n%+v", stored, want.stored)
	}
	if want.patches != nil && !slices.Equal(report.Patches, want.patches) {
		t.Errorf("the patches are %s, want %s", report.Patches, want.patches)
	}
	if want.cached != nil && !maps.Equal(report.Cached, want.cached) {
		t.Errorf("the cache holds %v, want %v", report.Cached, want.cached)
	}
}

func TestBuggyCacheWriteTripsMutationDetector(t *testing.T) {
	// The panic cuts the wait short.
	out, err := runWithMutationDetector(t, need(t, buggyControllers), time.Minute)
	if err == nil || !strings.Contains(out, "panic: cache *v1.ConfigMap modified") {
		t.Errorf("want the mutation detector's panic, got error %v and output:\n%s", err, out)
	}
}

func TestFixedCacheWritePassesMutationDetector(t *testing.T) {
	// The detector looks once a second.
	if out, err := runWithMutationDetector(t, need(t, fixedControllers), 3*time.Second); err != nil {
		t.Errorf("the controller failed: %v\n%s", err, out)
	}
}

func runWithMutationDetector(t *testing.T, program string, linger time.Duration) (string, error) {
	t.Helper()
	cmd := newWorld(t, cacheWrite).controller(program, cacheWrite.check, "-linger", linger.String())
	cmd.Env = append(cmd.Env, "KUBE_CACHE_MUTATION_DETECTOR=true")
	out, err := cmd.CombinedOutput()
	return string(out), err
}
