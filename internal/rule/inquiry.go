package rule

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/query"
)

// An Inquiry is one rule's run on one package.
type Inquiry struct {
	Pass *analysis.Pass
	*engine.Package
	Flows []*query.Flow

	reports []Report
	// onExcuse, if not nil, learns of each candidate that is excused.
	onExcuse func(excuse string, events []*timeline.Event)
}

// EachFunction asks about each flow. If that panics, the function is reported as
// not analysed, and the others are still asked about.
func (in *Inquiry) EachFunction(ask func(*query.Flow)) {
	for _, f := range in.Flows {
		if skipped := engine.Contain(f.SSA, func() { ask(f) }); skipped != nil {
			in.Report(notAnalysed(in.Pass, *skipped))
		}
	}
}

// Report adds a finding.
func (in *Inquiry) Report(report Report) { in.reports = append(in.reports, report) }

// A Candidate is what a rule reports, unless it has an excuse.
type Candidate interface {
	// Events returns the events that make it one. -why gives its excuse on the lines that they pass.
	Events() []*timeline.Event
}

// An Excuse is a reason why a candidate is no bug. The rule's manual has a line
// for each, which -why prints.
type Excuse[C Candidate] struct {
	Name  string
	Holds func(C) bool
}

// Excuses are tried in their order.
type Excuses[C Candidate] []Excuse[C]

// Cover reports whether one of the excuses holds. The inquiry, which may be nil, learns which.
func (excuses Excuses[C]) Cover(in *Inquiry, candidate C) bool {
	i := slices.IndexFunc(excuses, func(excuse Excuse[C]) bool { return excuse.Holds(candidate) })
	if i >= 0 && in != nil && in.onExcuse != nil {
		in.onExcuse(excuses[i].Name, candidate.Events())
	}
	return i >= 0
}

// Names returns the names of the excuses, for Rule.Excuses.
func (excuses Excuses[C]) Names() []string {
	names := make([]string, len(excuses))
	for i, excuse := range excuses {
		names[i] = excuse.Name
	}
	return names
}

// inquire runs find on the package of a pass, and returns its reports.
func inquire(pass *analysis.Pass, onExcuse func(string, []*timeline.Event), find func(*Inquiry)) []Report {
	pkg := pass.ResultOf[query.Analyzer].(*query.Package)
	pkg.Lock()
	defer pkg.Unlock()
	in := &Inquiry{Pass: pass, Package: pkg.Package, Flows: pkg.Flows, onExcuse: onExcuse}
	find(in)
	return in.reports
}
