// Package c does the writes. Only b imports it.
package c

func Label(labels map[string]string) {
	labels["pier"] = "north"
}

type Marker struct{}

func (Marker) Mark(labels map[string]string) {
	labels["marked"] = "true"
}
