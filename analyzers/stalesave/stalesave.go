// Package stalesave reports saves that send a resourceVersion which the server must refuse.
package stalesave

import (
	_ "embed"

	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const (
	retry        = "retry"
	droppedReply = "dropped-reply"
)

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{
	Name: "stalesave", Manual: manual, Checks: []string{retry, droppedReply}, OnlyWhenNamed: []string{droppedReply},
	Excuses: excuseNames, Find: find,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

func find(in *rule.Inquiry) {
	if len(in.Flows) == 0 {
		return
	}
	repeaters := query.Repeaters(in.Package)
	in.EachFunction(func(f *query.Flow) {
		for _, a := range attempts(in, f, repeaters[f.SSA]) {
			if !attemptExcuses.Cover(in, a) {
				in.Report(a.report(in))
			}
		}
		for _, p := range pairs(in, f) {
			if !pairExcuses.Cover(in, p) {
				in.Report(p.report(in))
			}
		}
	})
}
