package driver

import "github.com/aliaslint/aliaslint/internal/run/cache"

// plan takes what it can from the cache, and gives tasks to the units that the
// rest depends on. It reports whether there is any.
func (r *run) plan() bool {
	for _, u := range r.units {
		if u.Named {
			r.needOutcome(u)
		}
	}
	return len(r.units.pending()) > 0
}

func (r *run) needOutcome(u *unit) {
	if u.outcome != nil || u.task == analyse {
		return
	}
	if cached, ok := cache.Get[*outcome](r.cache, u.outcomeKey()); ok {
		u.outcome = cached
		return
	}
	u.task = analyse
	for _, imported := range u.imports {
		needDeclarations(imported)
		if imported.summariser != nil {
			r.needOutcome(imported.summariser)
		}
	}
}

func needDeclarations(u *unit) {
	if u.imported {
		return
	}
	u.imported = true
	u.task = max(u.task, declare)
	for _, imported := range u.imports {
		needDeclarations(imported)
	}
}
