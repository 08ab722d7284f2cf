package differential

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/aliaslint/aliaslint/internal/report/rewrite"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

// A trial is what the runs and the analysis say about one program.
type trial struct {
	probe.Outcome
	name     string
	files    []string
	findings []finding.Finding
}

// trials runs and analyses the module as it is now.
func (m module) trials(t *testing.T) []trial {
	t.Helper()
	outcomes, findings := m.run(t), m.analyse(t)
	var trials []trial
	for _, p := range m.programs {
		files := []string{m.file(p, ownPackage)}
		if p.helpers[otherPackage] != "" {
			files = append(files, m.file(p, otherPackage))
		}
		trials = append(trials, trial{outcomes[p.name], p.name, files, findings[p.name]})
	}
	return trials
}

func lineOf(f finding.Finding) probe.Line {
	return probe.Line{File: filepath.ToSlash(f.File), Number: f.Line}
}

// unexcused returns the faults that must be reported.
func (tr trial) unexcused() []probe.Fault {
	return slices.DeleteFunc(slices.Clone(tr.Faults), func(fault probe.Fault) bool { return fault.Excuse != "" })
}

// misses returns the faults that none of the rules reports.
func (tr trial) misses(rules ...string) []remark {
	var misses []remark
	for _, fault := range tr.unexcused() {
		if !slices.ContainsFunc(tr.findings, func(f finding.Finding) bool {
			return slices.Contains(rules, f.Rule) && slices.Contains(fault.At, lineOf(f))
		}) {
			misses = append(misses, remark{fault.At[len(fault.At)-1], fmt.Sprint("MISSED ", fault.Kind, " ", fault.Subject)})
		}
	}
	return misses
}

// isSound reports whether no path has a fault, other than those that the rules excuse.
func (tr trial) isSound() bool { return tr.Exhaustive && len(tr.unexcused()) == 0 }

// falseAlarms returns the findings that stand where nothing went wrong.
func (tr trial) falseAlarms() []remark {
	var alarms []remark
	for _, f := range tr.findings {
		if !slices.ContainsFunc(tr.Faults, func(fault probe.Fault) bool { return slices.Contains(fault.At, lineOf(f)) }) {
			alarms = append(alarms, remark{lineOf(f), fmt.Sprintf("FALSE ALARM %s: %s", f.Check, f.Message)})
		}
	}
	return alarms
}

// requireShare keeps a test from passing for want of programs that put it to work.
func requireShare(t *testing.T, trials []trial, percent int, what string, counts func(trial) bool) {
	t.Helper()
	count := 0
	for _, tr := range trials {
		if counts(tr) {
			count++
		}
	}
	requireCount(t, count, len(trials), percent, what)
}

func requireCount(t *testing.T, count, total, percent int, what string) {
	t.Helper()
	t.Logf("%d of %d programs %s", count, total, what)
	// A few programs are a repeat of a failure, and no sample.
	const smallestSample = 40
	if total >= smallestSample && count*100 < percent*total {
		t.Errorf("fewer than %d%% of the programs %s", percent, what)
	}
}

func requireFaults(t *testing.T, trials []trial, percent int, kind probe.Kind) {
	t.Helper()
	requireShare(t, trials, percent, "go wrong by "+string(kind), func(tr trial) bool {
		return slices.ContainsFunc(tr.unexcused(), func(fault probe.Fault) bool { return fault.Kind == kind })
	})
}

// applyEdits fixes the findings that pass a test, and returns how many those are in each program.
func applyEdits(t *testing.T, trials []trial, isRight func(finding.Finding) bool) map[string]int {
	t.Helper()
	edited := map[string]int{}
	for _, tr := range trials {
		right := slices.DeleteFunc(slices.Clone(tr.findings), func(f finding.Finding) bool { return !isRight(f) })
		digests := map[string][32]byte{}
		for _, f := range right {
			content, err := os.ReadFile(f.File)
			if err != nil {
				t.Fatal(err)
			}
			digests[f.File] = sha256.Sum256(content)
		}
		changes, _ := rewrite.Plan(right, digests, "")
		for _, change := range changes {
			if err := change.Apply(); err != nil {
				t.Fatal(err)
			}
			edited[tr.name] += len(change.Fixes)
		}
	}
	return edited
}
