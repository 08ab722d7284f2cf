package differential

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// cachePrograms alias, copy and change cached objects. Each write stores a new text.
var cachePrograms = family{
	observer: "world",
	header: `import ("maps"; "slices"; "` + modulePath + `/world")
var _, _, _ = maps.Clone[map[int]int], slices.Clone[[]int], world.New
`,
	generate: generateCacheProgram,
}

func generateCacheProgram(p *program) {
	b := &cacheBody{block: block{program: p, pkg: ownPackage, exit: "return"}, scope: scope{Rand: p.random}, marked: true}
	b.declare(valueOf(objectType, "world.Cached()"))
	b.declare(valueOf(objectType, "%s", pick(b.Rand, []string{"world.New()", "world.Cached()", b.variables[0].code + ".DeepCopy()"})))
	b.fill(8 + b.IntN(10))
	p.function = fmt.Sprintf("func %s() {\n%s}\n", p.name, b.code)
}

// A cacheBody is the statements of a function, a helper or a closure.
type cacheBody struct {
	block
	scope
	// marked statements tell the cache when they run. They are those of the
	// program's function and its closures, where the findings stand.
	marked bool
}

func (b *cacheBody) add(format string, args ...any) {
	statement := fmt.Sprintf(format, args...)
	if b.marked {
		statement = "world.Begin(); " + statement + "; world.End()"
	}
	b.code += statement + "\n"
}

func (b *cacheBody) declare(value expression) {
	name := "v" + b.newName()
	b.add("%s := %s; _ = %[1]s", name, value.code)
	b.variables = append(b.variables, expression{value.Type, name, true, true})
}

func (b *cacheBody) fill(statements int) {
	for range statements {
		if b.wantsControl() {
			b.control(b.fillNested)
			continue
		}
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

func (b *cacheBody) fillNested() {
	inSight := b.variables
	b.fill(1 + b.IntN(4))
	b.variables = inSight
}

func (b *cacheBody) write() {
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
func (b *cacheBody) relink(onlyOwn bool) {
	variable := pick(b.Rand, b.variables)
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
	target := pick(b.Rand, targets)
	b.add("%s, %s = %s, %q", target.code, name.code, b.expressionOf(target.Type), b.newName())
}

// call makes a helper or a closure, and calls it.
func (b *cacheBody) call() {
	inner := &cacheBody{block: b.innerFunction(), scope: scope{Rand: b.Rand}}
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

	callee := b.define(inner.block, literal, isClosure)
	// The findings in a callback of the same package stand in it, so it must be marked.
	if len(args) == 1 && (isClosure || inner.pkg == otherPackage) && b.IntN(2) == 0 {
		callee, args = "world.Apply", append(args, callee)
	}
	b.declare(valueOf(result.Type, "%s(%s)", callee, strings.Join(args, ", ")))
}
