package world

import (
	"fmt"
	"reflect"
	"runtime"
)

// A cell is a struct, a map or a slice that a cached object came with.
type cell struct {
	storage reflect.Value
	content string
}

var (
	cells []cell
	// running holds the statements that have begun and not ended, as FILE:LINE.
	running []string
)

// Reset empties the cache.
func Reset() { cells = nil }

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
		cells = append(cells, cell{reference, shallow(target(reference))})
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

// shallow spells out a value, with an address for each reference.
func shallow(v reflect.Value) string {
	switch v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Struct:
		var fields []string
		for _, field := range v.Fields() {
			fields = append(fields, shallow(field))
		}
		return fmt.Sprint(fields)
	default:
		return fmt.Sprint(v.Pointer())
	}
}

// Begin marks the start of the statement on the caller's line.
func Begin() {
	printIfChanged()
	_, file, line, _ := runtime.Caller(1)
	running = append(running, fmt.Sprintf("%s:%d", file, line))
}

// End marks the end of the innermost statement.
func End() {
	printIfChanged()
	running = running[:len(running)-1]
}

func printIfChanged() {
	for i, c := range cells {
		if now := shallow(target(c.storage)); now != c.content {
			cells[i].content = now
			fmt.Println(running[len(running)-1])
		}
	}
}
