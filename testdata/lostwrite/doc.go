// Package lostwrite holds writes to the copies that the getters of an
// Unstructured return, with and without the step that sets them back.
package lostwrite
