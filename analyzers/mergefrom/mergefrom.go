// Package mergefrom defines the mergefrom rule.
package mergefrom

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/memory"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

// Analyzer is the rule.
var Analyzer = rule.Rule{Name: "mergefrom", Manual: manual, Checks: []string{"same-base", "shallow-base", "late-base", "swapped"}, Find: find}.Analyzer()

func find(*analysis.Pass, *memory.Package) []rule.Report { return nil }
