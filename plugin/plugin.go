// Package plugin registers aliaslint as a golangci-lint module plugin.
package plugin

import (
	"fmt"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/rule"
)

func init() {
	register.Plugin("aliaslint", newLinter)
}

// settings is the plugin's part of .golangci.yml.
type settings struct {
	Rules []string `json:"rules"` // as in the command's -rules flag
}

type linter struct {
	selection rule.Selection
}

func newLinter(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, fmt.Errorf(`%w; the only setting is "rules", a list of rule names`, err)
	}
	selection, err := analyzers.Rules().Select(s.Rules)
	if err != nil {
		return nil, fmt.Errorf("rules: %w", err)
	}
	return linter{selection}, nil
}

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	built := l.selection.Analyzers()
	for _, analyzer := range built {
		run := analyzer.Run
		analyzer.Run = func(pass *analysis.Pass) (any, error) { return run(l.adapt(pass)) }
	}
	return built, nil
}

// adapt makes a pass report each chosen finding as a single issue.
func (l linter) adapt(pass *analysis.Pass) *analysis.Pass {
	adapted := *pass
	adapted.Report = func(d analysis.Diagnostic) {
		if l.selection.Includes(pass.Analyzer.Name, d.Category) {
			pass.Report(flatten(pass.Fset, d))
		}
	}
	return &adapted
}
