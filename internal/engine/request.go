package engine

import (
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

func (m *modelled) request(effect model.Requests) {
	subject := m.object(effect.Object)
	if effect.Verb != model.Diff {
		m.clientCalls[m.instr] = true
	}
	if effect.Verb == model.List {
		m.overwrite(subject.Pointer, m.renew(heap.Reply), timeline.Detail{Manner: timeline.Decodes})
	} else {
		e := &timeline.Event{Detail: timeline.Detail{Kind: timeline.Request, Verb: effect.Verb, Stores: effect.Stores}, Subject: subject}
		if effect.Base != nil {
			e.Base = m.object(effect.Base)
		}
		if effect.Note != nil {
			e.Args = []*heap.Value{m.source(effect.Note)}
		}
		if effect.Replies && !m.hasOption(model.OtherBody) {
			e.At = m.renew(heap.Reply).Targets()[0]
		}
		failed := m.failed
		if effect.Verb == model.Upsert {
			failed = cond.Never // it goes on when the object is not found
		}
		m.emitFallible(e, failed)
		m.receive(e)
	}
	// The manager's client reads an Unstructured from the server, whatever the options say.
	if m.hasOption(model.NoDeepCopy) && !isUnstructured(subject.Pointer) {
		m.readShallow(subject.Pointer)
	}
}

// receive puts the reply to a request in the place of its subject.
func (f *frame) receive(request *timeline.Event) {
	if request.Replies() {
		for _, target := range request.Subject.Objects {
			f.state = f.state.Store(target, request.At.Initial())
		}
	}
}

// hasOption looks among the variadic options of the call, and in their fields.
func (m *modelled) hasOption(option model.Option) bool {
	options := m.elements(m.arg(len(m.args) - 1))
	return timeline.HasOption(options, option) || timeline.HasOption(m.state.Deref(options), option)
}
