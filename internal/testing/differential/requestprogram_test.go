package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// requestPrograms change an object and save it, mostly in ways that work. They
// never read a field, because a run cannot tell that an erased one is read.
var requestPrograms = family{
	observer: "cluster",
	header: `import ("context"; "sigs.k8s.io/controller-runtime/pkg/client"; "` + modulePath + `/api")
`,
	generate: func(p *program) { generateRequestProgram(p, false) },
}

// contestedPrograms have retries too, and also run beside another writer.
var contestedPrograms = family{
	observer: requestPrograms.observer,
	entry:    "Contest",
	header:   requestPrograms.header + `import "k8s.io/client-go/util/retry"; var _ = retry.DefaultRetry` + "\n",
	generate: func(p *program) { generateRequestProgram(p, true) },
}

const requestParams = "ctx context.Context, c client.Client, "

func generateRequestProgram(p *program, retries bool) {
	b := &requestBody{block: block{program: p, pkg: ownPackage, exit: "return nil"}, Rand: p.random, object: "ferry", retries: retries}
	param := b.object
	if b.IntN(2) == 0 {
		param = "_"
		b.line("%s := &api.Ferry{}", b.object)
		b.get()
	}
	if retries && b.oneIn(2) {
		b.slip()
	} else {
		for range 1 + b.IntN(3) {
			b.step()
		}
	}
	p.function = fmt.Sprintf("func %s(%s%s *api.Ferry) error {\n%sreturn nil\n}\n", p.name, requestParams, param, b.code)
}

// A requestBody is the statements of a function, a helper or a closure.
type requestBody struct {
	block
	*rand.Rand
	// object is the variable that is changed and saved.
	object string
	// base, if set, is what the next patch compares the object with.
	base patchBase
	// retries is set if statements may stand in a function that is called again after a conflict.
	retries bool
}

// A patchBase is a variable that holds an object, or a patch that is made from one.
type patchBase struct {
	name    string
	isPatch bool
}

// A writer is the client for one side of the status subresource.
type writer struct {
	client   string
	sections []string
}

var writers = []writer{{"c", []string{"Spec", "ObjectMeta"}}, {"c.Status()", []string{"Status"}}}

func (b *requestBody) oneIn(n int) bool { return b.IntN(n) == 0 }

// somewhere writes statements in place, or in a branch, a loop or a function.
func (b *requestBody) somewhere(write func(*requestBody)) {
	switch {
	case b.wantsControl():
		b.control(func() { b.somewhere(write) })
	case b.nesting < maxNesting && b.oneIn(6):
		b.call(write)
	case b.retries && b.nesting < maxNesting && b.oneIn(10):
		b.retry(write)
	default:
		write(b)
	}
}

func (b *requestBody) step() {
	b.somewhere(func(b *requestBody) {
		w := pick(b.Rand, writers)
		switch choice := b.IntN(20); {
		case choice < 2:
			b.get()
		case choice < 4:
			b.step()
			b.step()
		case choice < 10:
			b.changes(w)
			b.somewhere(func(b *requestBody) { b.update(w) })
		case choice < 17:
			b.patchObject(w)
		default:
			b.patchCopy(w)
		}
		if b.inLoop && b.oneIn(3) {
			b.changes(w) // for the next round to save
		}
	})
}

// slip is one patch, or two updates, that most likely lose a change. An edit is safe only among so few requests.
func (b *requestBody) slip() {
	side := b.IntN(len(writers))
	w := writers[side]
	if b.oneIn(2) {
		b.changes(w)
		b.somewhere(func(b *requestBody) { b.update(writers[1-side]) })
		b.somewhere(func(b *requestBody) { b.update(w) })
		return
	}
	b.base = patchBase{b.declare("patch", "client.MergeFrom("+b.object+")"), true}
	b.changes(w)
	b.somewhere(func(b *requestBody) { b.patch(w) })
}

// changes are meant for w, though another request may come before they are saved.
func (b *requestBody) changes(w writer) {
	for range 1 + b.IntN(2) {
		b.somewhere(func(b *requestBody) { b.change(pick(b.Rand, w.sections)) })
	}
	switch b.IntN(10) {
	case 0:
		b.step()
	case 1:
		b.somewhere((*requestBody).anyRequest)
	case 2:
		b.somewhere(func(b *requestBody) { b.keepAcrossRequest(pick(b.Rand, w.sections)) })
	}
}

// Deletions are left out, since they store no value by which a run could follow them.
var (
	labelWrites = []string{
		`OBJECT.Labels["a"] = VALUE`,
		`OBJECT.Labels["b"] = VALUE`,
		`OBJECT.GetLabels()["a"] = VALUE`,
		`OBJECT.SetLabels(map[string]string{"a": VALUE, "b": VALUE})`,
	}
	sectionWrites = []string{
		`OBJECT.SECTION.Route = VALUE`,
		`OBJECT.SECTION.Route = VALUE`,
		`*OBJECT.SECTION.Captain = VALUE`,
		`OBJECT.SECTION.Captain = new(VALUE)`,
		`OBJECT.SECTION.Cargo["a"] = VALUE`,
		`OBJECT.SECTION.Cargo["b"] = VALUE`,
		`OBJECT.SECTION.Stops[0].Port = VALUE`,
		`OBJECT.SECTION.Stops[0].Pier = VALUE`,
		`OBJECT.SECTION.Stops = []api.Stop{{Port: VALUE, Pier: VALUE}}`,
	}
)

func (b *requestBody) change(section string) {
	writes := sectionWrites
	if section == "ObjectMeta" {
		writes = labelWrites
	}
	b.line("%s", strings.NewReplacer("OBJECT", b.object, "SECTION", section, "VALUE", "probe.NewValue()").Replace(pick(b.Rand, writes)))
}

func (b *requestBody) check(format string, args ...any) {
	b.line("if err := %s; err != nil { return err }", fmt.Sprintf(format, args...))
}

func (b *requestBody) get() { b.check(`c.Get(ctx, client.ObjectKey{Name: "ferry"}, %s)`, b.object) }

func (b *requestBody) update(w writer) { b.check("%s.Update(ctx, %s)", w.client, b.object) }

func (b *requestBody) patch(w writer) {
	patch := b.base.name
	if !b.base.isPatch {
		patch = "client.MergeFrom(" + patch + ")"
	}
	b.check("%s.Patch(ctx, %s, %s)", w.client, b.object, patch)
}

func (b *requestBody) anyRequest() {
	if b.oneIn(3) {
		b.get()
	} else {
		b.update(pick(b.Rand, writers))
	}
}

// keepAcrossRequest is the remedy for an erased change.
func (b *requestBody) keepAcrossRequest(section string) {
	// The rules take a restore for a change, which a run can see only if it restores one.
	b.change(section)
	if section == "ObjectMeta" {
		section = "Labels" // the rest would bring back the old version
	}
	kept := b.declare("kept", b.object+"."+section)
	b.anyRequest()
	b.line("%s.%s = %s", b.object, section, kept)
}

func (b *requestBody) declare(prefix, value string) string {
	name := prefix + b.newName()
	b.line("%s := %s", name, value)
	return name
}

// patchObject patches the object against a base that is taken from it.
func (b *requestBody) patchObject(w writer) {
	outer := b.base
	isLate := b.oneIn(5)
	if isLate {
		b.changes(w)
	}
	b.takeBase()
	if !isLate || b.oneIn(2) {
		b.changes(w)
	}
	b.somewhere(func(b *requestBody) { b.patch(w) })
	if b.oneIn(5) {
		w := pick(b.Rand, writers)
		b.changes(w)
		b.patch(w)
	}
	b.base = outer
}

func (b *requestBody) takeBase() {
	var base string
	switch b.IntN(8) {
	case 0:
		base = b.object
	case 1, 2:
		base = "&" + b.declare("shallow", "*"+b.object)
	default:
		base = b.object + ".DeepCopy()"
	}
	if b.oneIn(2) {
		b.base = patchBase{b.declare("patch", "client.MergeFrom("+base+")"), true}
	} else {
		b.base = patchBase{b.declare("base", base), false}
	}
}

// patchCopy patches a copy against the object, and changes either of them.
func (b *requestBody) patchCopy(w writer) {
	original, outer := b.object, b.base
	copied := b.declare("copied", original+".DeepCopy()")
	isSwapped := b.oneIn(2)
	if isSwapped {
		b.changes(w)
	}
	b.object, b.base = copied, patchBase{name: original}
	if !isSwapped {
		b.changes(w)
	}
	b.somewhere(func(b *requestBody) { b.patch(w) })
	b.object, b.base = original, outer
	b.get() // or the next save would conflict
}

func (b *requestBody) inner() *requestBody {
	inner := *b
	inner.block = b.innerFunction()
	inner.exit = b.exit
	return &inner
}

// retry puts statements in an attempt, which may begin by reading the object anew.
func (b *requestBody) retry(write func(*requestBody)) {
	attempt := b.inner()
	if b.oneIn(2) {
		attempt.get()
	}
	write(attempt)
	b.check("retry.RetryOnConflict(retry.DefaultRetry, func() error {\n%sreturn nil\n})", attempt.code)
}

// call puts statements in a helper or a closure, and calls it.
func (b *requestBody) call(write func(*requestBody)) {
	inner := b.inner()
	isClosure := b.oneIn(3)
	if !isClosure && b.oneIn(2) {
		inner.pkg = otherPackage
	}
	inner.somewhere(write)

	var params, args string
	if !isClosure {
		params, args = requestParams+b.object+" *api.Ferry", "ctx, c, "+b.object
		if b.base.name != "" && slices.Contains(strings.FieldsFunc(inner.code, isPunctuation), b.base.name) {
			params += ", " + b.base.name + map[bool]string{true: " client.Patch", false: " *api.Ferry"}[b.base.isPatch]
			args += ", " + b.base.name
		}
	}
	callee := b.define(inner.block, fmt.Sprintf("(%s) error {\n%sreturn nil\n}", params, inner.code), isClosure)
	if isClosure && b.oneIn(2) {
		callee, args = "probe.Call", callee
	}
	b.check("%s(%s)", callee, args)
}

func isPunctuation(r rune) bool { return strings.ContainsRune(" ,()", r) }
