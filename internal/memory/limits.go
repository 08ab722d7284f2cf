package memory

import "go/token"

// Skipped names a function that passed a limit or made the engine panic.
type Skipped struct {
	Pos      token.Pos
	Function string
	Reason   string
}
