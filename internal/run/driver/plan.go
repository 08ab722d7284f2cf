package driver

import "github.com/aliaslint/aliaslint/internal/run/cache"

// plan takes what it can from the cache, and gives tasks to the units that the rest depends on.
func (r *run) plan(members []*member) {
	for _, u := range r.units {
		if u.Named {
			r.needOutcome(u)
		}
	}
	for _, m := range members {
		r.needOutcome(m.first)
	}
}

func (r *run) needOutcome(u *unit) {
	if u.outcome != nil || u.task == analyse {
		return
	}
	if cached, ok := cache.Get[*outcome](r.cache, r.outcomeKey(u)); ok {
		u.outcome = cached
		return
	}
	u.task = analyse
	for _, imported := range u.imports {
		needDeclarations(imported)
		r.needFacts(imported)
	}
}

// needFacts covers all that is beneath u too, since the methods of any type there can be called.
func (r *run) needFacts(u *unit) {
	if u.consulted {
		return
	}
	u.consulted = true
	if u.summariser != nil {
		r.needOutcome(u.summariser)
	}
	for _, imported := range u.imports {
		r.needFacts(imported)
	}
}

func needDeclarations(u *unit) {
	if u.imported || u.declarations.Types != nil {
		return
	}
	u.imported = true
	u.task = max(u.task, declare)
	for _, imported := range u.imports {
		needDeclarations(imported)
	}
}
