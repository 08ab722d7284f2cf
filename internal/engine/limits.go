package engine

import (
	"fmt"
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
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
func checkEvents(g *timeline.Graph) {
	cacheWrites := map[ssa.Instruction]bool{}
	for _, e := range g.Events {
		if e.CacheTarget() != nil {
			cacheWrites[e.Site] = true
		}
	}
	checkLimit(len(g.Landmarks)*len(g.Events), bound.EventPairs, "pairs of events")
	checkLimit(len(cacheWrites), bound.CacheWrites, "reports of writes to a cache")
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
