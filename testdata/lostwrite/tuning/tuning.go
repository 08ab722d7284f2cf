// Package tuning holds helpers that change what they are given.
package tuning

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Pin gives the container's image a tag.
func Pin(container *corev1.Container, tag string) { container.Image += ":" + tag }

// IsPinnedOnceTrimmed reports whether the image has a tag.
func IsPinnedOnceTrimmed(container *corev1.Container) bool {
	container.Image = strings.TrimSuffix(container.Image, ":")
	return strings.Contains(container.Image, ":")
}

// Put loses the entry if the map is nil.
//
// limit: a parameter that a closure captures is not seen to be replaced.
func Put(entries map[string]string, key, value string) {
	if entries == nil {
		entries = map[string]string{}
	}
	entries[key] = value
}

// With returns the map with the entry.
func With(entries map[string]string, key, value string) map[string]string {
	if entries == nil {
		entries = map[string]string{}
	}
	entries[key] = value
	return entries
}
