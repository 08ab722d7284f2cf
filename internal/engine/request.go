package engine

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

func (m *modelled) request(effect model.Requests) {
	subject := m.subjectOf(effect)
	switch client := m.arg(0); {
	case timeline.HasOption(client, model.OtherSubResource):
		return
	case timeline.HasOption(client, model.SpecSubResource):
		effect.Stores = access.Spec
	}
	if effect.Verb != model.Diff {
		m.clientCalls[m.instr] = true
	}
	switch {
	case effect.Verb == model.List:
		m.overwrite(subject.Pointer, m.renew(heap.Reply), timeline.Detail{Manner: timeline.Decodes})
	case effect.OrCreates && m.mayBeNew:
		create := model.Requests{Verb: model.Create, Stores: effect.Stores &^ access.Status, Replies: true}
		m.either(2, func(i int) []*heap.Value {
			m.send([]model.Requests{effect, create}[i], subject)
			return nil
		})
	default:
		m.send(effect, subject)
	}
	if m.hasOption(model.NoDeepCopy) && m.isCached(subject.Pointer) {
		m.readShallow(subject.Pointer)
	} else if effect.Verb == model.Get || effect.Verb == model.List {
		if step, ok := m.uncopiedBy(subject.Pointer); ok && m.isCached(subject.Pointer) {
			m.through([]trace.Step{step}, func() { m.readShallow(subject.Pointer) })
		}
	}
}

// subjectOf returns what a request sends: its object, unless an option gives a subresource another body.
func (m *modelled) subjectOf(effect model.Requests) timeline.Operand {
	if effect.Stores == access.Status {
		for _, option := range m.options().Targets() {
			if content := m.state.Load(option); content.Assigns(access.Path{model.SubResourceBody}) {
				body := content.Field(model.SubResourceBody)
				return timeline.NewOperand(body, m.state.Deref(body))
			}
		}
	}
	return m.object(effect.Object)
}

func (m *modelled) send(effect model.Requests, subject timeline.Operand) {
	e := &timeline.Event{Detail: timeline.Detail{Kind: timeline.Request, Verb: effect.Verb, Stores: effect.Stores}, Subject: subject}
	e.DryRun = effect.Stores != 0 && (m.hasOption(model.DryRun) || timeline.HasOption(m.arg(0), model.DryRun))
	if effect.Base != nil {
		e.Base = m.object(effect.Base)
	}
	if effect.Note != nil {
		e.Args = []*heap.Value{m.source(effect.Note)}
	}
	if effect.Replies {
		e.At = m.renew(heap.Reply).Targets()[0]
	} else if effect.Verb == model.Update {
		m.update = e
	}
	failed := m.failed
	if effect.Verb == model.Upsert {
		failed = cond.Never // it goes on when the object is not found
		m.mayBeNew = slices.ContainsFunc(subject.Content.Alternatives(), func(term heap.Term) bool { return term.Loc.Root.Kind == heap.Alloc })
	}
	m.emitFallible(e, failed)
	m.receive(e)
}

// isCached reports whether a read of the object goes to a cache. The manager's
// client asks the server for an Unstructured, whatever the options say.
func (m *modelled) isCached(object *heap.Value) bool {
	if reader := m.operand(0); reader != nil && model.IsCacheReader(ssax.Unboxed(reader).Type()) {
		return true
	}
	return !isUnstructured(object) && !slices.ContainsFunc(typesOf(object), model.IsUnstructuredList)
}

// receive puts the reply to a request in the place of its subject.
func (f *frame) receive(request *timeline.Event) {
	if request.Replies() {
		for _, target := range request.Subject.Objects {
			f.state = f.state.Store(target, request.At.Initial())
		}
	}
}

// options returns the variadic options of the call.
func (m *modelled) options() *heap.Value { return m.elements(m.arg(len(m.args) - 1)) }

// hasOption looks among the options of the call, and in their fields.
func (m *modelled) hasOption(option model.Option) bool {
	options := m.options()
	return slices.ContainsFunc([]*heap.Value{m.arg(len(m.args) - 1), options, m.state.Deref(options)}, func(v *heap.Value) bool {
		return timeline.HasOption(v, option)
	})
}
