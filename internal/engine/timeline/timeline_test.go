package timeline

import (
	"testing"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

const flag = cond.Earlier + 2

// perhaps adds a branch that has the event if assumed holds, and returns the node after it.
func perhaps(from *Node, assumed cond.Literal, e *Event) *Node {
	end := &Node{}
	from.Then(&Node{Assume: cond.All(assumed), Events: []*Event{e}}).Then(end)
	from.Then(&Node{Assume: cond.All(assumed.Not())}).Then(end)
	return end
}

func TestBeforeNeedsAPathWithoutContradiction(t *testing.T) {
	entry, first, sameWay, otherWay := &Node{}, &Event{}, &Event{}, &Event{}
	perhaps(perhaps(perhaps(entry, flag, first), flag, sameWay), flag.Not(), otherWay)
	g := New(entry)
	if !g.Before(first, sameWay) || !g.Inevitably(first, sameWay) || g.Before(sameWay, first) {
		t.Error("two events under one flag do not follow each other")
	}
	if g.Before(first, otherWay) {
		t.Error("a path needs the flag both set and not")
	}
}

func TestAssignmentPassesAConditionOn(t *testing.T) {
	const copied = flag + 2
	entry, first, last := &Node{}, &Event{}, &Event{}
	assigned := perhaps(entry, flag, first).Then(&Node{Assign: []Assignment{{To: copied, From: flag}}})
	perhaps(assigned, copied.Not(), last)
	if New(entry).Before(first, last) {
		t.Error("a copy of the flag can differ from it")
	}
}

func TestReplyComesBetweenAWriteAndALaterSave(t *testing.T) {
	var space heap.Space
	ferry, reply := space.Add(heap.Root{Kind: heap.Param}), space.Add(heap.Root{Kind: heap.Reply})
	object := NewOperand(ferry.Value(), ferry.Object().Initial())
	write := &Event{At: ferry.Object().At("Spec", "Fares", access.Deref, access.Elem)}
	update := &Event{Detail: Detail{Kind: Request}, Subject: object, At: reply.Object()}
	later := &Event{Detail: Detail{Kind: Request}, Subject: object}
	entry := &Node{Events: []*Event{write}}
	entry.Then(&Node{Events: []*Event{update}}).Then(&Node{Events: []*Event{later}})
	g := New(entry)

	if !g.Directly(write, update, &object) || g.Directly(write, later, &object) || !g.Before(write, later) {
		t.Error("the write must reach the first request, and the second only past a reply")
	}
	var fields []string
	for _, field := range g.Accesses(&object, Write) {
		fields = append(fields, field.String())
	}
	if len(fields) != 1 || fields[0] != "Spec.Fares" {
		t.Errorf("the object's writes are to %v, want Spec.Fares", fields)
	}
}
