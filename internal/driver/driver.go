// Package driver loads packages from source and runs analyzers on them.
package driver

import (
	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/finding"
)

// Config says what to analyse.
type Config struct {
	Dir       string
	Patterns  []string
	Tags      string
	Tests     bool
	Analyzers []*analysis.Analyzer  // each has a []finding.Finding result
	Progress  func(done, total int) // may be nil
}

// Result is the outcome for the packages that the patterns name. Paths are absolute.
type Result struct {
	Findings    []finding.Finding // sorted, each once
	Failures    []finding.Failure
	Digests     map[string][32]byte // SHA-256 of each file with a finding, as it was analysed
	Packages    int
	CacheReads  int
	ClientCalls int
}
