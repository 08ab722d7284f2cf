package world

import (
	"reflect"
	"runtime"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

// A cell is a struct, a map or a slice that a cached object came with.
type cell struct {
	storage reflect.Value
	content reflect.Value // a shallow copy
}

var (
	cells []cell
	// running holds the statements that have begun and not ended.
	running []probe.Line
	outcome probe.Outcome
)

// maxRuns is low because each statement of a run checks the whole cache.
const maxRuns = 32

// Observe runs a program, and returns the statements during which the cache changed.
func Observe(program func()) probe.Outcome {
	outcome = probe.Outcome{}
	outcome.Exhaustive = probe.Explore(maxRuns, func() {
		cells = nil
		program()
	})
	return outcome
}

// Cached returns a new object of the cache.
//
//aliaslint:cached
func Cached() *Object {
	o := New()
	watch(reflect.ValueOf(o))
	return o
}

func watch(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			watch(field)
		}
	case reflect.Pointer, reflect.Map, reflect.Slice:
		reference := reflect.ValueOf(v.Interface()) // no longer follows the field that held it
		cells = append(cells, cell{reference, shallowCopy(target(reference))})
		watch(target(reference))
	}
}

func target(reference reflect.Value) reflect.Value {
	switch reference.Kind() {
	case reflect.Map:
		return reference.MapIndex(reflect.ValueOf(Key))
	case reflect.Slice:
		return reference.Index(0)
	default:
		return reference.Elem()
	}
}

func shallowCopy(v reflect.Value) reflect.Value { return reflect.ValueOf(v.Interface()) }

// isSame compares references by their addresses.
func isSame(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.String:
		return a.String() == b.String()
	case reflect.Struct:
		for i := range a.NumField() {
			if !isSame(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	default:
		return a.Pointer() == b.Pointer()
	}
}

// Begin marks the start of the statement on the caller's line.
func Begin() {
	noteChanges()
	_, file, line, _ := runtime.Caller(1)
	running = append(running, probe.Line{File: file, Number: line})
}

// End marks the end of the innermost statement.
func End() {
	noteChanges()
	running = running[:len(running)-1]
}

func noteChanges() {
	for i, c := range cells {
		if now := target(c.storage); !isSame(now, c.content) {
			cells[i].content = shallowCopy(now)
			outcome.Add(probe.Fault{Kind: probe.CacheWrite, At: []probe.Line{running[len(running)-1]}})
		}
	}
}
