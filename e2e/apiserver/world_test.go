package apiserver

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// A world is a namespace of its own, with a Ferry and a ConfigMap of one name.
type world struct {
	t   *testing.T
	key client.ObjectKey
}

// A state is what the server stores of a world, less the fields that it manages itself.
type state struct {
	Pier       string // the ferry's label of that name
	Finalizers []string
	Spec       harbor.FerrySpec
	Phase      string
	FreeSeats  int32
	Ready      metav1.ConditionStatus
	Data       map[string]string // of the ConfigMap
	PodRoute   string            // the label of that name on the pods of the Deployment, if there is one
}

// newWorld stores the objects that a scenario starts from.
func newWorld(t *testing.T, s scenario) world {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "harbor-"}}
	must(t, admin.Create(t.Context(), namespace))
	w := world{t, client.ObjectKey{Namespace: namespace.Name, Name: "dawn"}}

	ferry := &harbor.Ferry{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.key.Namespace, Name: w.key.Name, Labels: map[string]string{"pier": s.before.Pier}},
		Spec:       s.before.Spec,
	}
	must(t, admin.Create(t.Context(), ferry))
	if s.before.Ready != "" {
		meta.SetStatusCondition(&ferry.Status.Conditions, metav1.Condition{Type: "Ready", Status: s.before.Ready, Reason: "Launched"})
		must(t, admin.Status().Update(t.Context(), ferry))
	}
	must(t, admin.Create(t.Context(), &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: w.key.Namespace, Name: w.key.Name},
		Data:       s.before.Data,
		Immutable:  &s.immutable,
	}))
	return w
}

func (w world) stored() state {
	w.t.Helper()
	var ferry harbor.Ferry
	var configMap corev1.ConfigMap
	must(w.t, admin.Get(w.t.Context(), w.key, &ferry))
	must(w.t, admin.Get(w.t.Context(), w.key, &configMap))
	var booth appsv1.Deployment
	must(w.t, client.IgnoreNotFound(admin.Get(w.t.Context(), w.key, &booth)))
	s := state{
		Pier:       ferry.Labels["pier"],
		Finalizers: ferry.Finalizers,
		Spec:       ferry.Spec,
		Phase:      ferry.Status.Phase,
		FreeSeats:  ferry.Status.FreeSeats,
		Data:       configMap.Data,
		PodRoute:   booth.Spec.Template.Labels["route"],
	}
	if ready := meta.FindStatusCondition(ferry.Status.Conditions, "Ready"); ready != nil {
		s.Ready = ready.Status
	}
	return s
}

// controller returns the command that reconciles the world once.
func (w world) controller(program, check string, flags ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.t.Context(), 2*time.Minute)
	w.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, append(flags, "-check", check, "-namespace", w.key.Namespace, "-name", w.key.Name)...)
	cmd.Stdin = bytes.NewReader(kubeconfig)
	cmd.Env = []string{} // none of the user's settings
	return cmd
}

func (w world) reconcile(program, check string, flags ...string) harbor.Report {
	w.t.Helper()
	var stderr strings.Builder
	cmd := w.controller(program, check, flags...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("the controller failed: %v\n%s", err, &stderr)
	}
	var report harbor.Report
	must(w.t, json.Unmarshal(stdout, &report))
	return report
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
