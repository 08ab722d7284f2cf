// Package specmutation defines the specmutation rule.
package specmutation

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/memory"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

// Analyzer is the rule.
var Analyzer = rule.Rule{Name: "specmutation", Manual: manual, Checks: []string{"spec-saved"}, Find: find}.Analyzer()

func find(*analysis.Pass, *memory.Package) []rule.Report { return nil }
