package differential

import (
	"fmt"
	"slices"
)

const (
	maxNesting = 2 // of functions
	maxDepth   = 2 // of branches and loops, counted across functions
)

// A block is the code of a function so far. It has what the families share:
// branches, loops and inner functions.
type block struct {
	*program
	code    string
	pkg     pkg
	nesting int
	depth   int
	// flags are the conditions in sight that can be tested again.
	flags  []string
	inLoop bool
	// exit, if set, is the statement that leaves the function early.
	exit string
}

func (b *block) line(format string, args ...any) { b.code += fmt.Sprintf(format, args...) + "\n" }

func (b *block) innerFunction() block {
	return block{program: b.program, pkg: b.pkg, nesting: b.nesting + 1, depth: b.depth}
}

// define makes a closure or a helper of an inner function, and returns its name as b sees it.
func (b *block) define(inner block, literal string, isClosure bool) string {
	name := "F" + b.newName()
	if isClosure {
		b.line("%s := func%s", name, literal)
		return name
	}
	b.helpers[inner.pkg] += "func " + name + literal + "\n"
	if inner.pkg != b.pkg {
		return fmt.Sprint(inner.pkg, ".", name)
	}
	return name
}

// wantsControl decides whether the next statement is a branch or a loop.
func (b *block) wantsControl() bool {
	return b.shape == branching && b.depth < maxDepth && b.random.IntN(4+4*b.depth) == 0
}

// control writes a branch or a loop, and has fill write the statements in it.
func (b *block) control(fill func()) {
	if b.random.IntN(3) == 0 {
		b.loop(fill)
	} else {
		b.branch(fill)
	}
}

func (b *block) loop(fill func()) {
	wasInLoop := b.inLoop
	b.inLoop = true
	b.line("for range probe.Choose(3) {") // two rounds show what one leaves to the next
	b.nest(fill)
	b.line("}")
	b.inLoop = wasInLoop
}

func (b *block) branch(fill func()) {
	condition := b.condition()
	// Testing a flag where its value is known would make dead code.
	b.flags = slices.DeleteFunc(slices.Clone(b.flags), func(flag string) bool { return flag == condition })
	b.line("if %s%s {", pick(b.random, []string{"", "!"}), condition)
	b.nest(fill)
	jumps := b.jumps()
	if len(jumps) > 0 && b.random.IntN(5) == 0 {
		b.line("%s\n}", pick(b.random, jumps))
		return
	}
	if b.random.IntN(3) == 0 {
		b.line("} else {")
		b.nest(fill)
	}
	b.line("}")
	b.flags = append(b.flags, condition)
}

func (b *block) condition() string {
	if len(b.flags) > 0 && b.random.IntN(2) == 0 {
		return pick(b.random, b.flags)
	}
	flag := "flag" + b.newName()
	b.line("%s := probe.Choose(2) == 1", flag)
	return flag
}

func (b *block) jumps() []string {
	var jumps []string
	if b.exit != "" {
		jumps = append(jumps, b.exit)
	}
	if b.inLoop {
		jumps = append(jumps, "break", "continue")
	}
	return jumps
}

func (b *block) nest(fill func()) {
	inSight := slices.Clone(b.flags)
	b.depth++
	fill()
	b.depth--
	b.flags = inSight
}
