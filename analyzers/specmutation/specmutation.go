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

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{Name: "specmutation", Manual: manual, Checks: []string{"spec-saved"}, Find: find}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

func find(*analysis.Pass, *memory.Package) []rule.Report { return nil }
