package memory

import (
	"fmt"
	"go/token"
)

// A function that passes one of these limits is skipped and named.
const (
	maxInstructions    = 250_000
	maxBlocks          = 20_000
	maxSteps           = 20_000_000 // instructions, summary entries and steps along paths
	maxLoopRounds      = 200
	maxRecursionRounds = 30
)

// maxDependencySteps is maxSteps for a function of another module, which past it
// counts as an unknown call.
const maxDependencySteps = 500_000

// Skipped names a function that passed a limit or made the engine panic.
type Skipped struct {
	Pos      token.Pos
	Function string
	Reason   string
}

// An overLimit is the panic that abandons a function.
type overLimit string

func checkLimit(n, limit int, what string) {
	if n > limit {
		panic(overLimit(fmt.Sprintf("it needs more than %d %s", limit, what)))
	}
}

// contain runs work, and records its failure instead of passing it on.
func (p *Package) contain(pos token.Pos, name string, work func()) (ok bool) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case overLimit:
			p.Skipped = append(p.Skipped, Skipped{pos, name, string(cause)})
		default:
			p.Skipped = append(p.Skipped, Skipped{pos, name, fmt.Sprint("internal error: ", cause)})
		}
	}()
	work()
	return true
}
