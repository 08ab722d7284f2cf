package engine

import (
	"fmt"
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/query"
)

// A function that passes one of these limits is skipped and named.
const (
	maxInstructions    = 250_000
	maxBlocks          = 20_000
	maxSteps           = 20_000_000 // instructions, summary entries and steps along paths
	maxEventPairs      = 20_000_000 // requests, snapshots and comparisons, times all events
	maxCacheWrites     = 500        // statements
	maxLoopRounds      = 200
	maxRecursionRounds = 30
)

// Skipped names a function that passed a limit or made the engine panic.
type Skipped struct {
	Pos      token.Pos
	Function string
	Reason   string
}

func (s Skipped) String() string { return s.Function + " was not analysed: " + s.Reason }

// An overLimit is the panic that abandons a function.
type overLimit string

func checkLimit(n, limit int, what string) {
	if n > limit {
		panic(overLimit(fmt.Sprintf("it needs more than %d %s", limit, what)))
	}
}

// checkEvents bounds the work of the rules, which relate each event to the others.
func checkEvents(events []*timeline.Event) {
	landmarks, cacheWrites := 0, map[ssa.Instruction]bool{}
	for _, e := range events {
		if e.Kind.IsLandmark() {
			landmarks++
		}
		if query.ChangesCache(e) != nil {
			cacheWrites[e.Site] = true
		}
	}
	checkLimit(landmarks*len(events), maxEventPairs, "pairs of events")
	checkLimit(len(cacheWrites), maxCacheWrites, "reports of writes to a cache")
}

// Contain runs work on fn, and returns its panic instead of passing it on.
func Contain(fn *ssa.Function, work func()) *Skipped {
	reason, failed := attempt(work)
	if !failed {
		return nil
	}
	name := fn.String()
	if fn.Pkg != nil {
		name = fn.RelString(fn.Pkg.Pkg)
	}
	return &Skipped{fn.Pos(), name, reason}
}

func attempt(work func()) (reason string, failed bool) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case overLimit:
			reason, failed = string(cause), true
		default:
			reason, failed = fmt.Sprint("internal error: ", cause), true
		}
	}()
	work()
	return "", false
}
