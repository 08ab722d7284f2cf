package driver

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"

	"github.com/aliaslint/aliaslint/internal/run/load"
)

// execute does the tasks of a batch on all cores, each after those it depends on.
func (r *run) execute(ctx context.Context, batch units) {
	r.progress.expect(max(len(batch), len(r.units.pending())))
	done := make(map[*unit]chan struct{}, len(batch))
	for _, u := range batch {
		done[u] = make(chan struct{})
	}
	await := func(u *unit) {
		if finished, inBatch := done[u]; inBatch {
			<-finished
		}
	}
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for _, u := range batch {
		group.Go(func() {
			defer close(done[u])
			for _, imported := range u.imports {
				await(imported)
				await(imported.summariser)
			}
			cores <- struct{}{}
			defer func() { <-cores }()
			if ctx.Err() == nil {
				r.perform(ctx, u)
				r.progress.advance()
			}
		})
	}
	group.Wait()
}

func (r *run) perform(ctx context.Context, u *unit) {
	defer func() {
		if cause := recover(); cause != nil && u.task == analyse {
			u.outcome = &outcome{Failure: fmt.Sprintf("internal error: %v", cause)}
		}
		u.task = nothing
	}()
	sources, err := r.read(u)
	if err != nil {
		r.keysAreStale.Store(true)
		u.outcome = &outcome{Failure: err.Error()}
		return
	}
	checker := load.Checker{Toolchain: r.toolchain, Fset: r.fset, Imported: u.importedDeclarations}
	if u.task == declare {
		u.declarations = checker.Declare(ctx, u.Package, sources)
		return
	}
	checked := checker.Check(ctx, u.Package, sources)
	if u.imported && u.declarations.Types == nil {
		u.declarations = checked.Declarations
	}
	u.outcome = r.analyse(u, checked)
	if !checked.Damaged { // the cause may lie outside the key, such as a missing C header
		store(ctx, r, r.outcomeKey(u), u.outcome)
	}
}

func (r *run) read(u *unit) ([]load.Source, error) {
	sources := make([]load.Source, len(u.Files))
	for i, path := range u.Files {
		name := u.NameOf(path)
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		sources[i] = load.Source{Name: name, Content: content}
		if current := u.digestOf(content); current != u.digests[name] {
			u.digests[name] = current
			r.keysAreStale.Store(true)
		}
	}
	return sources, nil
}

func (u *unit) importedDeclarations(p *load.Package) load.Declarations {
	return u.imports[slices.IndexFunc(u.imports, func(imported *unit) bool { return imported.Package == p })].declarations
}
