package differential

import (
	"fmt"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

func TestSafeEditsStoreWhatWasLostAndChangeNothingElse(t *testing.T) {
	all := writeModule(t, contestedPrograms, contestedPrograms.sample(branching, 200))
	findings := all.analyse(t)
	// Compiling is what takes the time, so the programs without a safe edit are not run.
	chosen := slices.DeleteFunc(slices.Clone(all.programs), func(p *program) bool { return !slices.ContainsFunc(findings[p.name], isSafe) })
	requireCount(t, len(chosen), len(all.programs), 3, "have a safe edit")
	if len(chosen) == 0 {
		return
	}

	m := writeModule(t, contestedPrograms, chosen)
	before, originals := m.trials(t), map[string]string{}
	for _, tr := range before {
		originals[tr.name] = tr.code(t)
	}
	edited := applyEdits(t, before, isSafe)
	for i, after := range m.trials(t) {
		if problem := harm(before[i], after, edited[after.name]); problem != "" {
			code := originals[after.name]
			diff, _ := udiff.ToUnified("before", "after", code, udiff.Lines(code, after.code(t)), len(code))
			t.Errorf("-seed %s -programs 1: after the safe edits, %s:\n%s", strings.TrimPrefix(after.name, "P"), problem, diff)
		}
	}
}

// isSafe leaves out the helpers of the other package, whose edits are judged without their callers. It
// lets an edit assume that probe.NewValue and probe.Choose do the same in each round, as there is only one,
// that DeepCopy is right, though it also notes where it is called, that each value is meant to be stored,
// and that the server takes any label, and has no other fields than the type.
func isSafe(f finding.Finding) bool {
	return assumesOnly(f, "the call at", "DeepCopy", "each restored value", "the stored", "the server neither") && filepath.Base(filepath.Dir(f.File)) == string(ownPackage)
}

// assumesOnly reports whether a finding has an edit, each of whose assumptions begins in one of these ways.
func assumesOnly(f finding.Finding, beginnings ...string) bool {
	if !f.Fix.IsUnsafe() {
		return len(f.Fix.Edits) > 0
	}
	return !slices.ContainsFunc(strings.Split(strings.TrimPrefix(f.Fix.Assumes, "that "), ", and that "), func(clause string) bool {
		return !slices.ContainsFunc(beginnings, func(beginning string) bool { return strings.HasPrefix(clause, beginning) })
	})
}

func (tr trial) code(t *testing.T) string {
	t.Helper()
	var code strings.Builder
	for _, file := range tr.files {
		source, err := os.ReadFile(file)
		if err == nil {
			source, err = format.Source(source)
		}
		if err != nil {
			t.Fatal(err)
		}
		_, functions, _ := strings.Cut(string(source), endOfHeader)
		code.WriteString(functions)
	}
	return code.String()
}

// harm says what is wrong with a program after some of its findings have been fixed, or returns "".
func harm(before, after trial, fixed int) string {
	for i, run := range before.Runs {
		if difference := difference(run, after.Runs[i]); difference != "" {
			return fmt.Sprintf("in run %d, %s", i, difference)
		}
	}
	if left := len(before.findings) - fixed; len(after.findings) > left {
		return fmt.Sprintf("there are %d findings in place of %d", len(after.findings), left)
	}
	// A loss that no rule reported is not one that an edit was there for.
	if faults := after.unexcused(); len(after.findings) == 0 && len(faults) > 0 && len(before.misses("mergefrom", "writeback")) == 0 {
		return fmt.Sprintf("%s is still lost by %s", faults[0].Subject, faults[0].Kind)
	}
	return ""
}

// difference returns the first way in which two runs differ, other than that a lost value is now there.
func difference(before, after probe.Run) string {
	for i, was := range before.Steps {
		now := after.Steps[i] // only the last step is a return, so the shorter run differs before it ends
		if was.Action != now.Action {
			return fmt.Sprintf("step %d is %s and was %s", i, now.Action, was.Action)
		}
		regained := before.Lost
		if i == len(before.Steps)-1 { // what was put back stays in memory if its save is not reached
			regained = slices.Concat(before.Lost, before.Erased)
		}
		fields := maps.Clone(was.Values)
		maps.Copy(fields, now.Values)
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			if value := now.Values[field]; value != was.Values[field] && (value == "" || !slices.Contains(regained, value)) {
				return fmt.Sprintf("step %d, %s, leaves %q in %s and left %q", i, now.Action, value, field, was.Values[field])
			}
		}
	}
	return ""
}
