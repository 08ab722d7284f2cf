package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/dispatch"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model"
)

// originsOf returns the nodes that the function or the receiver of a dynamic call comes from.
func (f *frame) originsOf(c call) []wiring.Node {
	if c.common != nil {
		return f.wires.Origins(c.common.Value)
	}
	return c.origins
}

// wiredFuncs returns the functions that are put where a call takes its own from.
func (f *frame) wiredFuncs(c call) wiring.Answer {
	q := wiring.Question{Of: wiring.Func, From: f.originsOf(c)}
	inSight := f.solution.To(q)
	for _, item := range inSight.Items {
		q.Followed = append(q.Followed, item.Node)
	}
	if f.concernsObjects(c) {
		if answer, ok := f.ask(q); ok {
			return answer
		}
	}
	return inSight
}

// wiredTypes returns the types that reach the receiver of a call, unless those in sight stand.
func (f *frame) wiredTypes(c call, inSight []callee) (wiring.Answer, bool) {
	if !f.concernsObjects(c) {
		return wiring.Answer{}, false
	}
	q := wiring.Question{Of: wiring.Type, From: f.originsOf(c)}
	for _, method := range inSight {
		q.Followed = append(q.Followed, method.receiver)
	}
	return f.ask(q)
}

// applyWired runs the functions of an answer, or the named method of its types.
// For what the answer does not show, it runs otherwise.
func (f *frame) applyWired(answer wiring.Answer, method string, c call, otherwise func() []*heap.Value) []*heap.Value {
	var targets []callee
	for _, item := range answer.Items {
		target := f.calleeFor(item, method)
		if !target.isKnown() {
			answer.Unseen = true
			continue
		}
		target.wiring = &trace.Step{Position: item.At, Note: nameInTrace(item, method) + " is wired in here"}
		targets = append(targets, target)
	}
	isTable := !slices.ContainsFunc(answer.Items, func(item wiring.Item) bool { return item.Table == 0 || item.Table != answer.Items[0].Table })
	switch {
	case len(targets) == 0:
		return otherwise()
	case isTable && !answer.Unseen && f.runsEachInTurn(c):
		return f.inTurn(len(targets), c, func(i int, c call) []*heap.Value { return f.apply(targets[i], c) })
	case len(targets) > bound.Implementations:
		return f.applyMany(targets, nil, c)
	case !answer.Unseen:
		return f.applyAny(targets, c)
	}
	return f.either(2, func(i int) []*heap.Value {
		if i == 0 {
			return f.applyAny(targets, c)
		}
		return otherwise()
	})
}

func nameInTrace(item wiring.Item, method string) string {
	if method == "" {
		return "the function"
	}
	return item.Name
}

// calleeFor looks up a function value, or a method of a type, anywhere in the module.
func (p *program) calleeFor(item wiring.Item, method string) callee {
	if item.Package == p.pass.Pkg.Path() {
		return p.ownCallee(item, method)
	}
	var pkg summary.Package
	if p.link.ImportFact == nil || !p.link.ImportFact(item.Package, "", &pkg) {
		return callee{}
	}
	name, funcs := item.Name, pkg.Funcs
	if item.Kind == wiring.Type {
		i := slices.IndexFunc(pkg.Implementers, func(t summary.Implementer) bool { return t.Declared == item.Name })
		var methods summary.Methods
		if i < 0 || !p.link.ImportFact(item.Package, item.Name, &methods) {
			return callee{}
		}
		name, funcs = dispatch.MethodName(pkg.Implementers[i], method), methods.Funcs
	}
	fn, _ := funcs.Lookup(name)
	return callee{summary: fn.Summary, returns: fn.Returns}
}

func (p *program) ownCallee(item wiring.Item, method string) callee {
	fn := p.wires.Funcs[item.Name]
	if item.Kind == wiring.Type {
		fn = nil
		if i := slices.IndexFunc(p.index.Types, func(t types.Type) bool { return wiring.OfType(t) == item.Node }); i >= 0 {
			fn = p.index.Method(p.index.Types[i], p.pass.Pkg, method)
		}
	}
	if fn == nil {
		return callee{}
	}
	return p.calleeOf(fn)
}

// through interprets something whose traces show the steps that have led to it.
func (f *frame) through(steps []trace.Step, interpret func()) {
	plain := f.here()
	if plain != nil {
		hop := *plain.Hop
		hop.Wiring = slices.Concat(hop.Wiring, steps)
		f.hop = &trace.Chain{Hop: &hop}
	}
	interpret()
	f.hop = plain
}

// uncopiedBy returns where the program has turned off the copies of a read: in
// the options of the manager, or in those that it keeps for such calls.
func (m *modelled) uncopiedBy(object *heap.Value) (trace.Step, bool) {
	if m.common == nil {
		return trace.Step{}, false
	}
	kind := ""
	if read := typesOf(object); len(read) == 1 {
		kind = model.KindOf(read[0])
	}
	sources := []ssa.Value{m.operand(0)}
	if options := m.arg(len(m.args) - 1); m.common.Signature().Variadic() && !isGiven(options) {
		sources = append(sources, m.operand(len(m.args)-1))
	}
	for _, source := range sources {
		answer, _ := m.ask(wiring.Question{Of: wiring.NoCopies, From: m.wires.Origins(source)})
		if option, ok := answer.Uncopied(kind); ok {
			return trace.Step{Position: option.At, Note: "the cache's copies are turned off here"}, true
		}
	}
	return trace.Step{}, false
}

// originsOfInvoke returns where the function or the receiver comes from, in a call that the callee has left open.
func (r *replayer) originsOfInvoke(event summary.Event) []wiring.Node {
	if event.Holder != 0 {
		return []wiring.Node{event.Holder}
	}
	given := event.Args[0]
	if event.Method != "" {
		given = event.Args[1]
	}
	if !event.Wirable || len(given.Terms) != 1 {
		return nil
	}
	root := r.callee.Roots[r.callee.Loc(given.Terms[0].Loc).Root]
	if operand := r.operand(root.Index); root.Kind == heap.Param && operand != nil {
		return r.wires.Origins(operand)
	}
	return nil
}

// invokeWired makes such a call of a method, if the caller does not know the receiver either.
func (r *replayer) invokeWired(method string, c call) []*heap.Value {
	unknown := func() []*heap.Value {
		results := r.callUnknown(nil, c)
		r.write(results[0], timeline.Detail{Manner: timeline.Produces})
		return results
	}
	answer, ok := r.wiredTypes(c, nil)
	if !ok || r.nesting >= bound.NestedCallbacks {
		return unknown()
	}
	r.nesting++
	defer func() { r.nesting-- }()
	return r.applyWired(answer, method, c, unknown)
}
