package server

import (
	"fmt"
	"slices"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

const maxRuns = 256

// Observe runs a program against a new server for each of its inputs, and returns what it lost.
func Observe(program func(*Server) error) probe.Outcome {
	var (
		witnesses  []*witness
		conflicted bool
	)
	known, storedInSomeRun := purposes{}, map[string]bool{}
	exhaustive := probe.Explore(maxRuns, func() {
		w := newWitness(known, storedInSomeRun)
		// A conflict is no silent loss: the controller tries again.
		if err := program(&Server{values: map[Field]probe.Value{}, witness: w}); err != nil {
			conflicted = true
			return
		}
		witnesses = append(witnesses, w)
	})
	outcome := probe.Outcome{Exhaustive: exhaustive && !conflicted}
	for _, w := range witnesses {
		for _, fault := range w.faults() {
			outcome.Add(fault)
		}
	}
	return outcome
}

// purposes has an entry for each stack that makes a request.
type purposes map[string]purpose

func (p purposes) of(r *Request) purpose { return p[fmt.Sprint(r.At)] }

func (p purposes) add(r *Request, more purpose) {
	key := fmt.Sprint(r.At)
	p[key] = purpose{p[key].held | more.held, p[key].sent | more.sent}
}

// faults sorts the losses into those that the rules must report, may report, and must not report.
func (w *witness) faults() []probe.Fault {
	var faults []probe.Fault
	blamed := map[change]bool{}
	for _, l := range w.losses {
		// A patch that takes its base after the reply, for changes of its own, would not have sent the change.
		if l.hasBaseAfterReply() && w.purposes.of(l.save).sent != 0 {
			continue
		}
		fault := probe.Fault{Kind: l.kind, At: l.lines(), Subject: l.field.Path, Excuse: w.excuse(l)}
		if blamed[l.change] {
			fault.Excuse = "an earlier fault has lost the change"
		}
		blamed[l.change] = fault.Excuse == "" || blamed[l.change]
		faults = append(faults, fault)
	}
	return faults
}

func (w *witness) excuse(l loss) string {
	purpose, origin := w.purposes.of(l.save), l.value.Origin()
	switch {
	case l.value == "":
		return "a patch against itself loses nothing in this run, and can never send anything"
	case w.stored[l.value]:
		return "another request stores the change"
	case w.isFromEarlierRound(l):
		return "the order of events follows a loop for one round"
	case w.storedInSomeRun[fmt.Sprint(origin, l.field)] && l.kind != probe.SameBase:
		return "another request stores the change on some path"
	case l.kind == probe.Erased:
		return l.excuseForErasure(purpose)
	case l.kind == probe.SameBase || purpose.sent == 0:
		return ""
	case l.kind == probe.Swapped:
		return "the base of a patch with changes of its own may be edited to shape the diff"
	case l.save.At.SharesHelper(l.save.snapshot(), origin):
		return "a helper with a snapshot and a change of its own is not there to send its caller's"
	case l.field.Part == Spec && origin.Function() != l.save.snapshot().Function():
		return "a spec that another function sets before the snapshot is taken for a default"
	}
	return ""
}

func (l loss) excuseForErasure(save purpose) string {
	switch {
	case l.hasBaseAfterReply():
		return "the later patch is empty, and would be so without the reply too"
	case l.eraser.Stores == 0 && save.held != 0 && l.eraser.At.SharesHelper(l.save.At, l.value.Origin()):
		return "a helper reads, changes and saves the object by itself"
	case l.field.Part == Spec && save.held&Metadata != 0:
		return "a save for metadata would have stored the spec only by accident"
	}
	return ""
}

func (l loss) hasBaseAfterReply() bool {
	return l.kind == probe.Erased && l.save.Base != nil && l.save.Base.Lineage.request >= l.eraser.number
}

// lines returns the request concerned, with the calls that lead to it.
func (l loss) lines() []probe.Line {
	switch {
	case l.kind != probe.Erased:
		return l.save.At.Lines()
	case l.save.Base != nil && l.save.Base.Values[l.field] == l.value:
		// The base holds the change, so the patch is at fault as much as the reply.
		return slices.Concat(l.save.At.Lines(), l.eraser.At.Lines())
	default:
		return l.eraser.At.Lines()
	}
}

// snapshot returns where one side of a patch was copied from the other. A struct
// copy cannot be watched, and is taken to be made beside the patch.
func (r Request) snapshot() probe.Stack {
	for _, side := range []Object{r.Base.Object, r.Target} {
		if side.Lineage.CopiedAt != nil {
			return side.Lineage.CopiedAt
		}
	}
	return r.At
}
