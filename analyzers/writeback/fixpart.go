package writeback

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A part is a field of an object that can be read and assigned whatever the object holds.
type part struct {
	field access.Field
	typ   types.Type // nil unless the object is a typed one
}

// partOf returns the part of a variable of type t that holds field. Its field is empty if there is none.
func partOf(t types.Type, field access.Field) part {
	switch {
	case model.IsTypedObject(ssax.Indirect(t)):
		return selectable(ssax.Indirect(t), field)
	case field.Part() == access.Metadata && (model.IsUnstructured(t) || model.IsObjectInterface(t)),
		field.Part() == access.Status && model.IsUnstructured(t):
		return part{field: field.Section()}
	}
	return part{}
}

// selectable follows field as far as it leads through exported fields of plain structs.
func selectable(object types.Type, field access.Field) part {
	p := part{typ: object}
	for i, step := range field {
		fields, ok := p.typ.Underlying().(*types.Struct)
		if !ok {
			break
		}
		members := slices.Collect(fields.Fields())
		next := slices.IndexFunc(members, func(member *types.Var) bool { return member.Name() == string(step) && member.Exported() })
		if next < 0 {
			break
		}
		p = part{field[:i+1], members[next].Type()}
	}
	return p
}

// title is the part's name within that of a variable.
func (p part) title() string {
	var title strings.Builder
	for _, step := range p.field[min(1, len(p.field)-1):] {
		title.WriteString(strings.ToUpper(string(step[:1])) + string(step[1:]))
	}
	return title.String()
}

// read returns the expression for the part of an object.
func (p part) read(object string) string {
	switch {
	case p.typ != nil:
		return object + "." + p.field.String()
	case p.field.Part() == access.Metadata:
		return object + ".Get" + p.title() + "()"
	}
	return fmt.Sprintf("%s.Object[%q]", object, strings.ToLower(p.title()))
}

// write returns the statement that gives the part of an object a value.
func (p part) write(object, value string) string {
	if p.typ == nil && p.field.Part() == access.Metadata {
		return object + ".Set" + p.title() + "(" + value + ")"
	}
	return p.read(object) + " = " + value
}

// with adds p to parts, of which none contains another.
func with(parts []part, p part) []part {
	if slices.ContainsFunc(parts, func(other part) bool { return other.field.Contains(p.field) }) {
		return parts
	}
	return append(slices.DeleteFunc(parts, func(other part) bool { return p.field.Contains(other.field) }), p)
}
