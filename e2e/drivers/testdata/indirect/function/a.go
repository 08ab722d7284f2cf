// Package function reaches a write in c through a function of b.
package function

import "example.com/indirect/b"

func Reconcile() {
	labels := b.Cached("dawn")
	b.Prepare(labels)
}
