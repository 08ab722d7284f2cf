// Package method calls a method of c without importing it.
package method

import "example.com/indirect/b"

func Reconcile() {
	labels := b.Cached("dawn")
	b.Marker().Mark(labels)
}
