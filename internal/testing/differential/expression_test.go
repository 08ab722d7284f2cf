package differential

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/testing/differential/world"
)

// An expression is Go code with its type.
type expression struct {
	reflect.Type
	code        string
	addressable bool
	// own is set for storage in a variable of the function itself.
	own bool
}

func valueOf(t reflect.Type, format string, args ...any) expression {
	return expression{Type: t, code: fmt.Sprintf(format, args...)}
}

func (e expression) isText() bool { return e.Kind() == reflect.String }

// parts returns the fields of a struct, or what a reference leads to.
func (e expression) parts() []expression {
	switch e.Kind() {
	case reflect.Pointer:
		return []expression{{Type: e.Elem(), code: "(*" + e.code + ")", addressable: true}}
	case reflect.Slice:
		return []expression{{Type: e.Elem(), code: e.code + "[0]", addressable: true}}
	case reflect.Map:
		return []expression{valueOf(e.Elem(), "%s[world.Key]", e.code)}
	case reflect.Struct:
		var fields []expression
		for field := range e.Fields() {
			fields = append(fields, expression{field.Type, e.code + "." + field.Name, e.addressable, e.own})
		}
		return fields
	default:
		return nil
	}
}

// derivations returns the aliases and copies that one more operation makes of e.
func (e expression) derivations() []expression {
	all := []expression{
		valueOf(e.Type, "world.Same(%s)", e.code),
		valueOf(e.Type, "any(%s).(%s)", e.code, e.Type),
		valueOf(reflect.SliceOf(e.Type), "([]%s{%s})", e.Type, e.code),
		valueOf(reflect.MapOf(reflect.TypeFor[string](), e.Type), "(map[string]%s{world.Key: %s})", e.Type, e.code),
	}
	if e.addressable {
		all = append(all, valueOf(reflect.PointerTo(e.Type), "(&%s)", e.code))
	}
	switch e.Kind() {
	case reflect.Map:
		all = append(all, valueOf(e.Type, "maps.Clone(%s)", e.code))
	case reflect.Slice:
		all = append(all,
			valueOf(e.Type, "slices.Clone(%s)", e.code),
			valueOf(e.Type, "append(%s(nil), %s...)", e.Type, e.code),
			valueOf(e.Type, "%s[:]", e.code))
	}
	for method := range e.Methods() {
		result := method.Type.Out(0)
		all = append(all,
			valueOf(result, "%s.%s()", e.code, method.Name),
			valueOf(result, "world.Same(%s.%s)()", e.code, method.Name))
	}
	return all
}

// attempts is how often a search for a fitting expression starts anew.
const attempts = 8

// A scope makes expressions from the variables in sight.
type scope struct {
	*rand.Rand
	variables []expression
}

// expression starts at a variable, and takes a few steps.
func (s scope) expression() expression {
	e := pick(s.Rand, s.variables)
	for range s.IntN(5) {
		inner := slices.DeleteFunc(e.parts(), expression.isText)
		if len(inner) > 0 && s.IntN(3) > 0 {
			e = pick(s.Rand, inner)
		} else if next := pick(s.Rand, e.derivations()); !isTooNested(next.Type) {
			e = next
		}
	}
	return e
}

// isTooNested keeps paths within the engine's bounds.
func isTooNested(t reflect.Type) bool {
	return strings.Count(t.String(), "[")+strings.Count(t.String(), "*") > 2
}

// expressionOf returns an expression of type t: one from the variables, or a
// literal that may hold such expressions.
func (s scope) expressionOf(t reflect.Type) string {
	for range attempts {
		if e := s.expression(); e.Type == t {
			return e.code
		}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return "new(" + s.expressionOf(t.Elem()) + ")"
	case reflect.Slice:
		return fmt.Sprintf("%s{%s}", t, s.expressionOf(t.Elem()))
	case reflect.Map:
		return fmt.Sprintf("%s{world.Key: %s}", t, s.expressionOf(t.Elem()))
	case reflect.Struct:
		var fields []string
		for field := range t.Fields() {
			fields = append(fields, field.Name+": "+s.expressionOf(field.Type))
		}
		return fmt.Sprintf("%s{%s}", t, strings.Join(fields, ", "))
	default:
		return `""`
	}
}

// descend looks for a part of some expression that accept takes.
func (s scope) descend(accept func(expression) bool) (expression, bool) {
	for range attempts {
		for e := s.expression(); !e.isText(); e = pick(s.Rand, e.parts()) {
			if accept(e) && s.IntN(2) == 0 {
				return e, true
			}
		}
	}
	return expression{}, false
}

var objectType = reflect.TypeFor[*world.Object]()
