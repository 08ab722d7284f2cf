// Package writeback holds changes that the API server's reply erases, next to
// correct code that looks like them.
package writeback
