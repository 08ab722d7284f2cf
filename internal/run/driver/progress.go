package driver

import "sync"

// progress counts finished tasks for Config.Progress.
type progress struct {
	report      func(done, total int)
	mu          sync.Mutex
	done, total int
}

func (p *progress) expect(remaining int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total = p.done + remaining
}

func (p *progress) advance() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	if p.report != nil {
		p.report(p.done, p.total)
	}
}
