// Package differential tests the engine against the Go runtime. It generates
// programs, runs them, and compares the statements that changed a cached object
// with those that aliaslint reports.
package differential
