package apiserver

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// A scenario is one reconcile by the controller for one check.
type scenario struct {
	check        string
	before       state
	immutable    bool // the server refuses any change to the ConfigMap
	unsafe       bool // the edit rests on an assumption
	buggy, fixed outcome
}

// An outcome is what a reconcile leaves behind. Nil fields are not examined.
type outcome struct {
	stored  state
	patches []string
	cached  map[string]string
}

var (
	paused     = harbor.FerrySpec{Paused: true}
	coastal    = harbor.FerrySpec{Route: "coastal"}
	finalizers = []string{harbor.Finalizer}
	earlyNight = map[string]string{"last": "21:00"}
)

// The server refuses the update, so no watch event comes to repair the cache.
var cacheWrite = scenario{
	check:     "informercopy/cache-write",
	before:    state{Data: earlyNight},
	immutable: true,
	buggy:     outcome{stored: state{Data: earlyNight}, cached: map[string]string{"last": "23:00"}},
	fixed:     outcome{stored: state{Data: earlyNight}, cached: earlyNight},
}

var scenarios = []scenario{
	{
		check: "mergefrom/same-base",
		buggy: outcome{patches: []string{`{}`}},
		fixed: outcome{patches: []string{`{"spec":{"paused":true}}`}, stored: state{Spec: paused}},
	},
	{
		check:  "mergefrom/shallow-base",
		before: state{Pier: "north"},
		buggy:  outcome{patches: []string{`{"spec":{"paused":true}}`}, stored: state{Pier: "north", Spec: paused}},
		fixed:  outcome{stored: state{Pier: "south", Spec: paused}},
	},
	{
		check: "mergefrom/late-base",
		buggy: outcome{patches: []string{`{}`}},
		fixed: outcome{patches: []string{`{"spec":{"paused":true}}`}, stored: state{Spec: paused}},
	},
	{
		check:  "mergefrom/swapped",
		before: state{Spec: harbor.FerrySpec{Capacity: 40}},
		buggy:  outcome{patches: []string{`{"spec":{"capacity":40}}`}, stored: state{Spec: harbor.FerrySpec{Capacity: 40}}},
		fixed:  outcome{patches: []string{`{"spec":{"capacity":80}}`}, stored: state{Spec: harbor.FerrySpec{Capacity: 80}}},
	},
	cacheWrite,
	{
		check:  "specmutation/spec-saved",
		before: state{Spec: coastal},
		buggy: outcome{stored: state{
			Finalizers: finalizers,
			Spec:       harbor.FerrySpec{Route: "coastal", Capacity: harbor.DefaultCapacity},
			FreeSeats:  harbor.DefaultCapacity,
		}},
		fixed: outcome{stored: state{Finalizers: finalizers, Spec: coastal, FreeSeats: harbor.DefaultCapacity}},
	},
	{
		check:  "writeback/erased",
		before: state{Ready: metav1.ConditionTrue}, // another writer's condition
		buggy:  outcome{stored: state{Finalizers: finalizers, Ready: metav1.ConditionTrue}},
		fixed:  outcome{stored: state{Finalizers: finalizers, Phase: "Docked", Ready: metav1.ConditionTrue}},
	},
	{
		check:  "writeback/create-or-update",
		unsafe: true,
		before: state{Spec: coastal, Data: map[string]string{"route": "inland", "notice": "fog"}},
		buggy:  outcome{stored: state{Spec: coastal, Data: map[string]string{"route": "inland", "notice": "fog"}}},
		fixed:  outcome{stored: state{Spec: coastal, Data: map[string]string{"route": "coastal", "notice": "fog"}}},
	},
	{
		check:  "aliascompare/always-equal",
		before: state{Ready: metav1.ConditionFalse},
		buggy:  outcome{stored: state{Ready: metav1.ConditionFalse}},
		fixed:  outcome{stored: state{Ready: metav1.ConditionTrue}},
	},
	{
		check:  "lostwrite/copy-write",
		before: state{Pier: "north"},
		buggy:  outcome{stored: state{Pier: "north"}},
		fixed:  outcome{stored: state{Pier: "south"}},
	},
}
