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
	refusal string // a part of the error that the server answers with; most of these bugs cause none
	patches []string
	cached  map[string]string
}

const conflict = "the object has been modified"

var (
	paused     = harbor.FerrySpec{Paused: true}
	coastal    = harbor.FerrySpec{Route: "coastal"}
	finalizers = []string{harbor.Finalizer}
	earlyNight = map[string]string{"last": "21:00"}
)

// The server refuses the update, so no watch event comes to repair the cache.
var cacheWrite = scenario{
	check:     "informercopy/cache-write",
	unsafe:    true, // its guard would find the change in the cache
	before:    state{Data: earlyNight},
	immutable: true,
	buggy:     outcome{stored: state{Data: earlyNight}, cached: map[string]string{"last": "23:00"}, refusal: "immutable"},
	fixed:     outcome{stored: state{Data: earlyNight}, cached: earlyNight, refusal: "immutable"},
}

var scenarios = []scenario{
	{
		check: "mergefrom/same-base",
		buggy: outcome{patches: []string{`{}`}},
		fixed: outcome{patches: []string{`{"spec":{"paused":true}}`}, stored: state{Spec: paused}},
	},
	{
		check:  "mergefrom/shallow-base",
		unsafe: true, // it changes two parts of the object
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
		before: state{Pier: "north"},
		buggy:  outcome{stored: state{Pier: "north"}},
		fixed:  outcome{stored: state{Pier: "south"}},
	},
	{
		check:  "lostwrite/copy-write",
		before: state{Pier: "north"},
		buggy:  outcome{stored: state{Pier: "north"}},
		fixed:  outcome{stored: state{Pier: "south"}},
	},
	{
		check:  "aliascompare/late-snapshot",
		unsafe: true,
		buggy:  outcome{},
		fixed:  outcome{stored: state{Phase: "Docked"}},
	},
	{
		check:  "lostwrite/value-copy",
		unsafe: true,
		before: state{Ready: metav1.ConditionFalse},
		buggy:  outcome{stored: state{Ready: metav1.ConditionFalse}},
		fixed:  outcome{stored: state{Ready: metav1.ConditionTrue}},
	},
	{
		check:  "sharedmap/global",
		unsafe: true,
		buggy:  outcome{stored: state{Data: map[string]string{"harbor": "open", "dawn": "sails", "dusk": "sails"}}},
		fixed:  outcome{stored: state{Data: map[string]string{"harbor": "open", "dawn": "sails"}}},
	},
	{
		check:  "sharedmap/selector",
		unsafe: true,
		before: state{Spec: coastal},
		buggy:  outcome{stored: state{Spec: coastal, PodRoute: "inland"}, refusal: "field is immutable"},
		fixed:  outcome{stored: state{Spec: coastal, PodRoute: "coastal"}},
	},
	{
		check:  "sharedmap/parent",
		unsafe: true,
		before: state{Pier: "north"},
		buggy:  outcome{stored: state{Pier: "south", Finalizers: finalizers}},
		fixed:  outcome{stored: state{Pier: "north", Finalizers: finalizers}},
	},
	{
		check:  "stalesave/retry",
		unsafe: true,
		buggy:  outcome{stored: state{Pier: "south"}, refusal: conflict},
		fixed:  outcome{stored: state{Pier: "south", Spec: paused}},
	},
	{
		check:  "stalesave/dropped-reply",
		unsafe: true,
		buggy:  outcome{stored: state{Spec: paused}, refusal: conflict},
		fixed:  outcome{stored: state{Spec: paused, Phase: "Held"}},
	},
	{
		check:  "wrongsave/status-ignored",
		unsafe: true,
		buggy:  outcome{},
		fixed:  outcome{stored: state{Phase: "Docked"}},
	},
	{
		check:  "wrongsave/spec-ignored",
		unsafe: true,
		buggy:  outcome{},
		fixed:  outcome{stored: state{Spec: paused}},
	},
}
