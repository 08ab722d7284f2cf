// Package sharedmap reports writes that are meant for one object, and reach a default,
// a selector or an owner that shares its memory.
package sharedmap

import (
	_ "embed"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const (
	global   = "global"
	selector = "selector"
	parent   = "parent"
)

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{
	Name: "sharedmap", Manual: manual, Checks: []string{global, selector, parent}, OnlyWhenNamed: []string{global, selector, parent},
	Excuses: excuseNames, Find: find,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

// A leak is a write that shows in more than the object that it is made for.
type leak struct {
	engine.SharedWrite
	in    *rule.Inquiry
	flow  *query.Flow
	check string
	// holder is the selector or the template that the write reaches. For the other checks
	// it is the field that has been given the shared memory, and is zero if none is in sight.
	holder engine.Holder
}

func (l leak) Events() []*timeline.Event { return []*timeline.Event{l.Event} }

// statement is where the finding stands.
func (l leak) statement() *trace.Chain { return syntax.Statement(l.in.Pass, l.Chain) }

func find(in *rule.Inquiry) {
	// A leak may repeat that of a helper, so all are found first.
	var all []leak
	in.EachFunction(func(f *query.Flow) {
		for _, write := range f.SharedWrites {
			found := candidates(leak{SharedWrite: write, in: in, flow: f})
			if i := slices.IndexFunc(found, func(l leak) bool { return !commonExcuses.Cover(in, l) && !excusesOf[l.check].Cover(in, l) }); i >= 0 {
				all = append(all, found[i])
			}
		}
	})
	in.EachFunction(func(f *query.Flow) {
		leaks := slices.DeleteFunc(slices.Clone(all), func(l leak) bool { return l.flow != f || repeatExcuses(all).Cover(in, l) })
		// One repair ends all writes to the same memory, so the first stands for them.
		for i, l := range leaks {
			if !slices.ContainsFunc(leaks[:i], l.hasCauseOf) {
				in.Report(l.report(slices.DeleteFunc(slices.Clone(leaks[i:]), func(other leak) bool { return !l.hasCauseOf(other) })))
			}
		}
	})
}

func (l leak) hasCauseOf(other leak) bool {
	return l.check == other.check && l.At.Root == other.At.Root && l.holder.Holds == other.holder.Holds
}

// candidates returns what a write may be, the gravest first.
func candidates(l leak) []leak {
	var found []leak
	add := func(check string, holder engine.Holder) {
		l.check, l.holder = check, holder
		found = append(found, l)
	}
	holders := slices.Concat(l.Holders, l.Heirs)
	switch {
	case l.At.Root.Kind == heap.Global && len(holders) == 0:
		add(global, engine.Holder{})
	case l.At.Root.Kind == heap.Global || l.isInReconciler() && len(holders) > 0:
		add(global, holders[0])
	}
	if l.Through != nil && l.At.Step == access.Elem {
		for _, isVictim := range []func(access.Field) bool{model.IsSelector, model.IsPodMetadata} {
			for _, h := range holders {
				if h = h.Narrowed(l.At); isVictim(h.Field) && h.Object.Shape == heap.BuiltIn && h.Holds == l.At.Parent.Parent && h.Place != l.Through {
					add(selector, h)
				}
			}
		}
	}
	if i := slices.IndexFunc(holders, func(h engine.Holder) bool { return h.Object != l.Owner }); i >= 0 && l.Owner != nil && l.At.Root.Kind != heap.Global && l.At.Root.Kind != heap.Alloc {
		add(parent, holders[i])
	}
	return found
}

// isInReconciler reports whether the written memory belongs to a reconciler, and to no API object in it.
func (l leak) isInReconciler() bool {
	root, params := l.At.Root, l.flow.SSA.Params
	return l.Owner == nil && root.Kind == heap.Param && root.Index < len(params) && isReconciler(params[root.Index].Type())
}

// isReconciler leaves out a struct that only embeds one, as the state of a single reconcile does.
func isReconciler(t types.Type) bool {
	_, embeddings, _ := types.LookupFieldOrMethod(t, true, nil, "Reconcile")
	return model.IsReconciler(t) && len(embeddings) <= 1
}

// writtenThrough returns the field of an object that the write takes its map from. It is zero if that is in no object.
func (l leak) writtenThrough() engine.Holder {
	for _, h := range l.Holders {
		if h = h.Narrowed(l.At); h.Place == l.Through {
			return h
		}
	}
	if object := l.Through.Object(); object != nil {
		return engine.Holder{Object: object, Field: query.FieldAt(l.Through)}
	}
	return engine.Holder{}
}
