package differential

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
)

// A program is one function without branches, with the helpers that it calls. It
// has one statement on a line, and each write stores a new text.
type program struct {
	name     string
	function string
	helpers  [2]string // in the function's package, and in another
	names    int
}

const (
	ownPackage = iota
	otherPackage
)

func generate(seed uint64) *program {
	p := &program{name: fmt.Sprint("P", seed)}
	b := &body{program: p, scope: scope{Rand: rand.New(rand.NewPCG(seed, 0))}, marked: true}
	b.declare(valueOf(objectType, "world.Cached()"))
	b.declare(valueOf(objectType, "%s", pick(b.scope, []string{"world.New()", "world.Cached()", b.variables[0].code + ".DeepCopy()"})))
	b.fill(8 + b.IntN(10))
	p.function = fmt.Sprintf("func %s() {\n%s}\n", p.name, b.code)
	return p
}

func (p *program) newName() string {
	p.names++
	return fmt.Sprintf("%s_%d", p.name, p.names)
}

// A body is the statements of a function, a helper or a closure.
type body struct {
	*program
	scope
	code    string
	nesting int
	pkg     int
	// marked statements tell the cache when they run. They are those of the
	// program's function and its closures, where the findings stand.
	marked bool
}

func (b *body) add(format string, args ...any) {
	statement := fmt.Sprintf(format, args...)
	if b.marked {
		statement = "world.Begin(); " + statement + "; world.End()"
	}
	b.code += statement + "\n"
}

func (b *body) declare(value expression) {
	name := "v" + b.newName()
	b.add("%s := %s; _ = %[1]s", name, value.code)
	b.variables = append(b.variables, expression{value.Type, name, true, true})
}

func (b *body) fill(statements int) {
	const maxNesting = 2
	for range statements {
		switch choice := b.IntN(10); {
		case choice < 3:
			b.declare(b.expression())
		case choice < 6:
			b.write()
		case choice < 8:
			// A summary takes its parameters to lead to distinct memory, so an inner
			// function replaces a reference that others can see only as its last act.
			b.relink(b.nesting > 0)
		case b.nesting < maxNesting:
			b.call()
		}
	}
}

func (b *body) write() {
	holder, found := b.descend(func(e expression) bool {
		return e.Kind() == reflect.Struct && e.addressable || e.Kind() != reflect.Struct && e.Elem().Kind() == reflect.String
	})
	switch text := b.newName(); {
	case !found:
	case holder.Kind() == reflect.Map && b.IntN(3) == 0:
		b.add("maps.Copy(%s, map[string]string{world.Key: %q})", holder.code, text)
	case holder.Kind() == reflect.Slice && b.IntN(3) == 0:
		b.add("copy(%s, []string{%q})", holder.code, text)
	default:
		b.add("%s = %q", holder.parts()[0].code, text)
	}
}

// relink assigns a variable, a field or a whole struct. It renames the struct too,
// so that it changes even if the new references are the old ones.
func (b *body) relink(onlyOwn bool) {
	variable := pick(b.scope, b.variables)
	if (variable.own || !onlyOwn) && b.IntN(3) == 0 {
		b.add("%s = %s", variable.code, b.expressionOf(variable.Type))
		return
	}
	holder, found := b.descend(func(e expression) bool { return e.Kind() == reflect.Struct && e.addressable && (e.own || !onlyOwn) })
	if !found {
		return
	}
	fields := holder.parts()
	name, targets := fields[0], fields[1:]
	// Replacing an element does not end the old one, as there may be others.
	if isElement := holder.Name() == "Port" || strings.HasSuffix(holder.code, "[0]"); !isElement {
		targets = append(targets, holder)
	}
	target := pick(b.scope, targets)
	b.add("%s, %s = %s, %q", target.code, name.code, b.expressionOf(target.Type), b.newName())
}

// call makes a helper or a closure, and calls it.
func (b *body) call() {
	inner := &body{program: b.program, scope: scope{Rand: b.Rand}, nesting: b.nesting + 1, pkg: b.pkg}
	isClosure := b.IntN(2) == 0
	if isClosure {
		inner.marked = b.marked
		for _, captured := range b.variables {
			captured.own = false
			inner.variables = append(inner.variables, captured)
		}
	} else if b.IntN(2) == 0 {
		inner.pkg = otherPackage
	}
	var params, args []string
	for range 1 + b.IntN(2) {
		arg, name := b.expression(), "v"+b.newName()
		params, args = append(params, name+" "+arg.String()), append(args, arg.code)
		inner.variables = append(inner.variables, expression{arg.Type, name, true, true})
	}
	inner.fill(b.IntN(5))
	inner.declare(inner.expression())
	result := inner.variables[len(inner.variables)-1]
	if b.nesting == 0 && b.IntN(2) == 0 {
		inner.variables = slices.Delete(inner.variables, len(inner.variables)-1, len(inner.variables))
		inner.relink(false)
	}
	literal := fmt.Sprintf("(%s) %s {\n%sreturn %s\n}", strings.Join(params, ", "), result.Type, inner.code, result.code)

	callee := "F" + b.newName()
	switch {
	case isClosure:
		b.code += callee + " := func" + literal + "\n"
	case inner.pkg != b.pkg:
		b.helpers[inner.pkg] += "func " + callee + literal + "\n"
		callee = "other." + callee
	default:
		b.helpers[inner.pkg] += "func " + callee + literal + "\n"
	}
	// The findings in a callback of the same package stand in it, so it must be marked.
	if len(args) == 1 && (isClosure || inner.pkg == otherPackage) && b.IntN(2) == 0 {
		callee, args = "world.Apply", append(args, callee)
	}
	b.declare(valueOf(result.Type, "%s(%s)", callee, strings.Join(args, ", ")))
}
