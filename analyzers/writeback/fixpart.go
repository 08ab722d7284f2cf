package writeback

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A part is a field of a typed object that can be read and assigned whatever the object holds.
type part struct {
	field access.Field
	typ   types.Type
}

// partOf follows field as far as it leads through exported fields of plain structs.
func partOf(object types.Type, field access.Field) part {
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

// with adds p to parts, of which none contains another.
func with(parts []part, p part) []part {
	if slices.ContainsFunc(parts, func(other part) bool { return other.field.Contains(p.field) }) {
		return parts
	}
	return append(slices.DeleteFunc(parts, func(other part) bool { return p.field.Contains(other.field) }), p)
}
