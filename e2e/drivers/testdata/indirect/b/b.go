// Package b stands between c and the packages with the bugs.
package b

import "example.com/indirect/c"

var cache = map[string]map[string]string{}

//aliaslint:cached
func Cached(name string) map[string]string { return cache[name] }

func Prepare(labels map[string]string) {
	c.Label(labels)
}

func Marker() c.Marker { return c.Marker{} }
