package sharedmap

import (
	"context"
	"encoding/json"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/sharedmap/parts"
)

var (
	defaultLabels = map[string]string{"harbor": "north"}
	defaultFares  = map[string]string{"adult": "12"}
	piers         = map[string]string{}
)

func defaultGetsAnEntryThroughAnObjectUnsafe(ferry *api.Ferry) *corev1.ConfigMap {
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: defaultLabels}}
	ticket.Labels["ferry"] = ferry.Name // want sharedmap/global
	return ticket
}

func defaultIsClonedFirst(ferry *api.Ferry) *corev1.ConfigMap {
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: maps.Clone(defaultLabels)}}
	ticket.Labels["ferry"] = ferry.Name
	return ticket
}

func fieldIsReplaced(ferry *api.Ferry) *corev1.ConfigMap {
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: defaultLabels}}
	ticket.Labels = map[string]string{}
	ticket.Labels["ferry"] = ferry.Name
	return ticket
}

func defaultIsOnlyShared(ctx context.Context, c client.Client) error {
	return c.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: defaultLabels}})
}

func defaultGetsAnEntryAndIsReturnedUnsafe(ferry *api.Ferry) map[string]string {
	labels := defaultLabels
	labels["ferry"] = ferry.Name // want sharedmap/global
	return labels
}

func helperMergesIntoTheDefaultUnsafe(ferry *api.Ferry) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: parts.Merged(defaultLabels, ferry.Labels)}} // want sharedmap/global
}

func defaultComesWithABuiltObjectNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	account := parts.Account()
	parts.Label(account, "ferry", ferry.Name) // want sharedmap/global
	return c.Create(ctx, account)
}

func decodingOverwritesTheDefaultUnsafe(override []byte) (*api.Ferry, error) {
	ferry := &api.Ferry{Spec: api.FerrySpec{Fares: defaultFares}}
	return ferry, json.Unmarshal(override, ferry) // want sharedmap/global
}

type booking struct {
	client.Client
	labels map[string]string
}

func (b *booking) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: b.labels}}
	ticket.Labels["ferry"] = req.Name // want sharedmap/global
	return reconcile.Result{}, b.Create(ctx, ticket)
}

func mapIsInNoObject(ferry *api.Ferry) {
	known := piers
	known[ferry.Name] = ferry.Spec.Route // excused sharedmap/not-in-object
}

// placement: sharedmap/registry
func defaultIsSetByItsName(pier string) {
	defaultLabels["pier"] = pier // excused sharedmap/registry
}

// placement: sharedmap/start-up
func init() {
	parts.Merged(defaultLabels, piers) // excused sharedmap/start-up
}

// placement: sharedmap/same-for-all
func entryIsTheSameForAll(*api.Ferry) map[string]string {
	labels := defaultLabels
	labels["kind"] = "ticket" // excused sharedmap/same-for-all
	return labels
}

func markAsTicket(labels map[string]string) { labels["kind"] = "ticket" }

// placement: sharedmap/same-for-all
func helpersEntryIsTheSameForAll(*api.Ferry) map[string]string {
	labels := defaultLabels
	markAsTicket(labels) // excused sharedmap/same-for-all
	return labels
}

var checkpoint api.Ferry

// placement: sharedmap/registry
func variableIsLoadedFromAFile(content []byte) (*api.Ferry, error) {
	return &checkpoint, json.Unmarshal(content, &checkpoint) // excused sharedmap/registry
}

// placement: sharedmap/same-for-all
func entryIsDeletedForAll(*api.Ferry) map[string]string {
	labels := defaultLabels
	delete(labels, "harbor") // excused sharedmap/same-for-all
	return labels
}

// A sale is the state of one reconcile.
type sale struct {
	*booking
	extras map[string]string
}

func (s *sale) ticketFor(ferry *api.Ferry) *corev1.ConfigMap {
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: s.extras}}
	ticket.Labels["ferry"] = ferry.Name
	return ticket
}
