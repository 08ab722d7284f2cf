package server

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

const contestedRuns = 40

// A contest is what gets in the way of one run: another writer, and a save that fails.
// Both come before a request of a given number, which the run may never reach.
type contest struct {
	random          *rand.Rand
	rivalAt, failAt int
	run             probe.Run
}

// Contest runs a program, which returns its object, under a series of contests that is the same each time.
func Contest(program func(*Server) (Object, error)) []probe.Run {
	var runs []probe.Run
	for seed := range uint64(contestedRuns) {
		random := rand.New(rand.NewPCG(seed, 1))
		c := &contest{random: random, rivalAt: random.IntN(6), failAt: random.IntN(12)}
		w := newWitness(purposes{}, map[string]bool{})
		probe.ForgetValues()
		probe.Replay(seed, func() {
			left, err := program(&Server{values: map[Field]probe.Value{}, witness: w, contest: c})
			c.record("return", err, left)
		})
		for _, l := range w.losses {
			c.run.Lost = append(c.run.Lost, l.value)
		}
		runs = append(runs, c.run)
	}
	return runs
}

func (c *contest) serve(s *Server, r Request) (reply Object, err error) {
	number := len(c.run.Steps)
	if number == c.rivalAt {
		c.interfere(s, slices.Collect(maps.Keys(r.Target.Values)))
	}
	if number == c.failAt && r.Stores != 0 {
		err = ErrConflict
	} else {
		reply, err = s.apply(r)
	}
	if err == nil {
		for _, erased := range s.witness.pending(r.Target) {
			c.run.Erased = append(c.run.Erased, erased.value)
		}
	}
	c.record(r.verb(), err, s.Stored())
	return reply, err
}

// interfere has another writer change about half of the fields.
func (c *contest) interfere(s *Server, fields []Field) {
	const rivals probe.Value = "rival"
	slices.SortFunc(fields, func(a, b Field) int { return cmp.Compare(a.Path, b.Path) })
	for _, field := range fields {
		if c.random.IntN(2) == 0 {
			s.values[field] = rivals
		}
	}
	s.version++
	s.witness.stored[rivals] = true
}

func (c *contest) record(action string, err error, o Object) {
	step := probe.Step{Action: action, Values: map[string]probe.Value{}}
	if err != nil {
		step.Action = fmt.Sprintf("%s (%v)", action, err)
	}
	for field, value := range o.Values {
		if value != "" {
			step.Values[field.Path] = value
		}
	}
	c.run.Steps = append(c.run.Steps, step)
}

func (r Request) verb() string {
	switch {
	case r.Stores == 0:
		return "Get"
	case r.Base == nil:
		return "Update"
	}
	return "Patch"
}
