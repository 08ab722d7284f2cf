// Package lostwrite holds writes to the copies that the getters of an Unstructured
// return, and to by-value copies, with and without the step that puts them back.
package lostwrite
