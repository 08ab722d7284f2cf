// Package informercopy defines the informercopy rule.
package informercopy

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/memory"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{Name: "informercopy", Manual: manual, Checks: []string{"cache-write"}, Find: find}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

func find(*analysis.Pass, *memory.Package) []rule.Report { return nil }
