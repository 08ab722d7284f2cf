package timeline

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// An Operand is an object, or another value, at the time of an event.
type Operand struct {
	Pointer *heap.Value // nil for a struct that is passed by value
	Objects []*heap.Loc // what Pointer may point to
	Content *heap.Value
}

// NewOperand returns the operand that pointer points to.
func NewOperand(pointer, content *heap.Value) Operand {
	return Operand{pointer, pointer.Targets(), content}
}

// Object returns a location that the operand may be at, or nil.
func (o Operand) Object() *heap.Loc {
	if len(o.Objects) == 0 {
		return nil
	}
	return o.Objects[0]
}

// FieldOf returns the field of the operand that l is, or is reached from.
func (o Operand) FieldOf(l *heap.Loc) (access.Field, bool) {
	for _, object := range o.Objects {
		if l.Step == access.Rest && object.Within(l.Parent) {
			return nil, true // a widened path may lead anywhere in it
		}
		// Past a pointer, only the content tells whether the object still leads there.
		if path, ok := l.Below(object); ok && !path.Leaves() {
			return access.FieldOf(path), true
		}
	}
	path, ok := o.Content.Shares(l)
	return access.FieldOf(path), ok
}

// Surely reports whether l belongs to the operand on every path.
func (o Operand) Surely(l *heap.Loc) bool {
	if len(o.Objects) > 1 {
		return false
	}
	path, ok := o.Content.Shares(l)
	if !ok {
		return true
	}
	return len(o.Content.Field(path[:slices.IndexFunc(path, access.Step.Leaves)]...).Alternatives()) <= 1
}

// MadeAt reports whether the operand is at l, or was assigned what l held.
func (o Operand) MadeAt(l *heap.Loc) bool {
	return slices.Contains(o.Objects, l) || slices.ContainsFunc(o.Content.Alternatives(), func(term heap.Term) bool { return term.Loc == l })
}

// Overlaps reports whether the operands may be one object.
func (o Operand) Overlaps(other Operand) bool {
	return slices.ContainsFunc(o.Objects, func(object *heap.Loc) bool { return slices.Contains(other.Objects, object) })
}

// IsValueOf reports whether the operand is a struct, passed by value, that was read from the other.
func (o Operand) IsValueOf(other Operand) bool {
	return o.Pointer == nil && o.Content.Meets(other.Content)
}

// Is reports whether the operands are certainly one object.
func (o Operand) Is(other Operand) bool {
	return len(o.Objects) > 0 && slices.Equal(o.Objects, other.Objects) && o.Objects[0].Step != access.Rest
}

// Roots returns the roots of the operand's memory.
func (o Operand) Roots() []*heap.Root {
	var roots []*heap.Root
	collect := func(root *heap.Root) bool {
		if !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
		return false
	}
	o.Pointer.Mentions(collect)
	o.Content.Mentions(collect)
	return roots
}

// Related reports whether the operands have a root in common.
func (o Operand) Related(other Operand) bool {
	others := other.Roots()
	return slices.ContainsFunc(o.Roots(), func(root *heap.Root) bool { return slices.Contains(others, root) })
}

// SpansRounds reports whether memory that the operands seem to share was made
// by different rounds of a loop.
func (o Operand) SpansRounds(other Operand) bool {
	others := other.Roots()
	return slices.ContainsFunc(o.Roots(), func(root *heap.Root) bool {
		return root.Origin != nil && slices.Contains(others, root) && o.holdsYoung(root) != other.holdsYoung(root)
	})
}

func (o Operand) holdsYoung(root *heap.Root) bool {
	return o.Pointer.MentionsYoung(root) || o.Content.MentionsYoung(root)
}
