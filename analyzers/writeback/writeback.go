// Package writeback defines the writeback rule.
package writeback

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/memory"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

// Analyzer is the rule.
var Analyzer = rule.Rule{Name: "writeback", Manual: manual, Checks: []string{"erased", "create-or-update"}, Find: find}.Analyzer()

func find(*analysis.Pass, *memory.Package) []rule.Report { return nil }
