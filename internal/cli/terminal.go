package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = 2 * time.Second
	progressInterval = 200 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// isTerminal reports whether f is a terminal that understands escape sequences.
func isTerminal(f *os.File) bool {
	return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// progress is the line that shows a long run to be alive.
type progress struct {
	done, total atomic.Int64
}

func (p *progress) update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

// show draws the line from delay on. Calling hide erases it.
func (p *progress) show(w io.Writer, delay time.Duration) (hide func()) {
	hidden := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		erase := ""
		for wait := delay; ; wait = progressInterval {
			select {
			case <-hidden:
				fmt.Fprint(w, erase)
				return
			case <-time.After(wait):
				erase = clearLine
				fmt.Fprint(w, erase, p)
			}
		}
	})
	return func() {
		close(hidden)
		drawing.Wait()
	}
}

func (p *progress) String() string {
	if total := p.total.Load(); total > 0 {
		return fmt.Sprintf("aliaslint: analysed %d of %d packages", p.done.Load(), total)
	}
	return "aliaslint: listing packages"
}
