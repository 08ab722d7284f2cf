package driver

import (
	"context"
	"go/token"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/run/cache"
	"github.com/aliaslint/aliaslint/internal/run/load"
)

// loadThirdParty completes the tasks of the third-party units.
//
// Their types pass through a bundle even when it was made a moment ago, or will
// not be stored. So the analyzers see the same types whatever the state of the
// cache, and the bulkier ones from the type checker are freed first.
func (r *run) loadThirdParty(ctx context.Context) {
	thirdParty := r.units.where(func(u *unit) bool { return u.thirdParty })
	r.thirdParty = map[string]*unit{}
	for _, u := range thirdParty {
		r.thirdParty[u.Path] = u
	}
	key := thirdParty.bundleKey()
	if !slices.ContainsFunc(thirdParty, func(u *unit) bool { return u.task == analyse }) {
		if bundle, ok := cache.Get[[]byte](r.cache, key); ok && r.unbundle(thirdParty, bundle) {
			return
		}
	}
	for _, u := range thirdParty {
		needDeclarations(u)
	}
	r.execute(ctx, thirdParty)

	var packages []*types.Package
	for _, u := range thirdParty {
		if u.declarations.Types == nil || u.declarations.Damaged {
			return // export data cannot hold it, so the types stay as they are
		}
		packages = append(packages, u.declarations.Types)
	}
	if bundle, err := load.Bundle(r.fset, packages); err == nil && r.unbundle(thirdParty, bundle) {
		store(ctx, r, key, bundle)
	}
}

func (r *run) unbundle(thirdParty units, bundle []byte) bool {
	fset := token.NewFileSet()
	packages, err := load.Unbundle(fset, bundle)
	if err != nil {
		return false
	}
	r.fset = fset
	for _, u := range thirdParty {
		u.declarations = load.Declarations{Types: packages[u.Path]}
		u.task = nothing
	}
	return true
}
