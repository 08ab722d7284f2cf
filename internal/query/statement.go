package query

import (
	"cmp"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Statement is what a flow has on one line, be that in the function or in a callee.
type Statement struct {
	Events  []*timeline.Event
	Objects []*heap.Loc // that the events are about, or that the line mentions
}

// Statement returns what happens on a line. With isOwn, the line is in the function itself.
func (f *Flow) Statement(fset *token.FileSet, line trace.Position, isOwn bool) Statement {
	var s Statement
	for _, e := range f.Events {
		if e.Chain.OnLine(line) == nil || e.Kind == timeline.Read && !isOwn {
			continue
		}
		s.Events = append(s.Events, e)
		switch {
		case !e.Kind.IsLandmark() && (e.Chain.Last().SameLine(line) || e.At.Root.Kind != heap.Alloc):
			s.add(e.At)
		case e.Kind.IsLandmark():
			s.add(slices.Concat(e.Subject.Objects, e.Base.Objects)...)
		}
	}
	if isOwn {
		s.addMentioned(f, fset, line)
	}
	return s
}

func (s *Statement) addMentioned(f *Flow, fset *token.FileSet, line trace.Position) {
	for instr := range ssax.Instructions[ssa.Instruction](f.SSA) {
		if !trace.PositionOf(fset, instr.Pos()).SameLine(line) {
			continue
		}
		var values []ssa.Value
		for _, operand := range instr.Operands(nil) {
			values = append(values, *operand)
		}
		if result, ok := instr.(ssa.Value); ok {
			values = append(values, result)
			for _, extract := range ssax.Users[*ssa.Extract](result) {
				values = append(values, extract)
			}
		}
		for _, v := range values {
			s.add(slices.DeleteFunc(f.Values[v].Targets(), func(l *heap.Loc) bool { return !objectAround(l).Shape.IsObject() && l.Root.Kind != heap.Cached })...)
		}
	}
}

func (s *Statement) add(locs ...*heap.Loc) {
	for _, l := range locs {
		if object := objectAround(l); !slices.Contains(s.Objects, object) && l.Root.Kind != heap.Func && l.Root.Kind != heap.Option {
			s.Objects = append(s.Objects, object)
		}
	}
}

// Concerns reports whether a gap is at the statement, or is one of its objects'.
func (s Statement) Concerns(gap Gap) bool {
	return slices.Contains(s.Events, gap.Event) || slices.Contains(s.Objects, objectAround(gap.At))
}

// objectAround returns the API object that l is reached from, or else what its root points to.
func objectAround(l *heap.Loc) *heap.Loc {
	return cmp.Or(l.Object(), l.Root.Object())
}

// FieldAt returns l as a field of the API object that it is reached from.
func FieldAt(l *heap.Loc) access.Field {
	path, _ := l.Below(objectAround(l))
	return access.FieldOf(path)
}

// PosOf returns where an instruction stands or, if SSA has made it up, where the next one does.
func PosOf(instr ssa.Instruction) token.Pos {
	block := instr.Block().Instrs
	for _, near := range block[slices.Index(block, instr):] {
		if near.Pos().IsValid() {
			return near.Pos()
		}
	}
	return instr.Parent().Pos()
}
