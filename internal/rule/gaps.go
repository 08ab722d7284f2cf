package rule

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// Gaps finds the places, tests excepted, where a cached object or a pending
// change goes out of sight. Its result is a []finding.Gap.
var Gaps = &analysis.Analyzer{
	Name:       "aliaslintgaps",
	Doc:        "list where the aliaslint rules lose sight of an object",
	Requires:   []*analysis.Analyzer{query.Analyzer},
	ResultType: reflect.TypeFor[[]finding.Gap](),
	Run: func(pass *analysis.Pass) (any, error) {
		var gaps []finding.Gap
		inquire(pass, nil, func(in *Inquiry) {
			in.EachFunction(func(f *query.Flow) { gaps = append(gaps, gapsOf(pass, f, func(query.Gap) bool { return true })...) })
		})
		return slices.DeleteFunc(gaps, func(gap finding.Gap) bool { return gap.InTest() }), nil
	},
}

var reasons = map[timeline.Exit]string{
	timeline.ToUnknownCall: "unknown-call",
	timeline.ToChannel:     "channel",
	timeline.ToStorage:     "stored",
	timeline.ToLibrary:     "library",
	timeline.ToBound:       "bound",
}

// gapsOf returns the wanted gaps of a function, one for each statement and reason.
func gapsOf(pass *analysis.Pass, f *query.Flow, wanted func(query.Gap) bool) []finding.Gap {
	var gaps []finding.Gap
	for _, gap := range f.Gaps() {
		at, reason := syntax.Statement(pass, gap.Chain).Position, reasons[gap.Exit]
		if wanted(gap) && !slices.ContainsFunc(gaps, func(other finding.Gap) bool { return other.Position == at && other.Reason == reason }) {
			gaps = append(gaps, finding.Gap{Position: at, Reason: reason, Note: gapNote(pass, gap)})
		}
	}
	if f.MeetsCache || slices.ContainsFunc(f.Landmarks, (*timeline.Event).Saves) {
		for _, widening := range f.Widenings {
			gaps = append(gaps, finding.Gap{Position: widening.At.Position, Reason: reasons[timeline.ToBound], Note: widening.Bound.String()})
		}
	}
	return gaps
}

func gapNote(pass *analysis.Pass, gap query.Gap) string {
	statement, last := syntax.Statement(pass, gap.Chain), gap.Chain.Last()
	subject := syntax.NameAt(pass, statement, gap.At) + ", which shares memory with the informer cache,"
	if gap.Pending != nil {
		subject = fmt.Sprintf("%s, with a pending change to %s,", syntax.NameAt(pass, statement, gap.At), gap.Pending.Field)
	}
	callee := cmp.Or(last.Callee, "a function value")
	fate := map[timeline.Exit]string{
		timeline.ToUnknownCall: "is given to " + callee + ", whose code is not in sight",
		timeline.ToChannel:     "is sent on a channel",
		timeline.ToStorage:     "is stored where later calls can find it",
		timeline.ToLibrary:     "is given to " + callee + ", which is not followed further",
		timeline.ToBound:       "is given to " + callee + ", which is followed only in part: " + gap.Bound.String(),
	}[gap.Exit]
	if last != statement {
		fate += fmt.Sprintf(" (%s:%d)", filepath.Base(last.File), last.Line)
	}
	return subject + " " + fate
}
