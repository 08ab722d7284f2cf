// Package specmutation holds spec changes that were meant to stay in memory and
// get stored, next to spec changes that are stored on purpose or not at all.
package specmutation
