// Package differential tests the analysis against the Go runtime. It generates
// programs, runs them under many inputs, and compares what went wrong in the runs
// with what aliaslint reports.
//
// One family of programs changes cached objects, which package world watches. The
// other makes requests of package server, through the stand-ins for the Kubernetes
// libraries in testdata/module. Neither knows what the generator had in mind.
//
// Both also run again after their safe edits. The bug must then be gone and all else
// be the same, for the requests even if one fails or another writer gets in the way.
//
// A failure prints the program, and the flags that repeat it under the same -run.
package differential
