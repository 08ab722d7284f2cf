package query

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A Repeater is a call that may run a function again.
type Repeater struct {
	*ssa.Call
	Polls bool // it does so until the function is done, and not after a conflict
}

// Repeaters returns, for the functions of the package that are retried or polled, a call that does so.
func Repeaters(pkg *engine.Package) map[*ssa.Function]Repeater {
	repeaters, g := map[*ssa.Function]Repeater{}, &CallGraph{Package: pkg}
	for _, fn := range pkg.Sources() {
		for call := range ssax.Instructions[*ssa.Call](fn) {
			if !slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return ssax.Is[*types.Signature](arg.Type()) }) {
				continue
			}
			repeater, repeated := Repeater{call, model.Polls(ssax.Callee(call.Common()))}, pkg.RetriedBy(call.Common())
			if repeater.Polls {
				repeated = call.Call.Args
			}
			for _, arg := range repeated {
				for _, attempt := range g.functionsIn(arg, map[ssa.Value]bool{}) {
					repeaters[attempt] = repeater
				}
			}
		}
	}
	return repeaters
}

// Outcomes returns where control goes after the call that makes a request, if the server
// accepts it and if it finds a conflict. It reports false if the call's error is not used.
func Outcomes(request *timeline.Event) (accepted, refused *ssax.Outcome, ok bool) {
	call, ok := request.Site.(*ssa.Call)
	if !ok {
		return nil, nil, false
	}
	results := call.Call.Signature().Results()
	if results.Len() == 0 || !ssax.IsError(results.At(results.Len()-1).Type()) {
		return nil, nil, false
	}
	err := ssax.Result(call, results.Len()-1)
	if err == nil || len(*err.Referrers()) == 0 {
		return nil, nil, false
	}
	return ssax.After(call.Block(), err, ssax.Accepted), ssax.After(call.Block(), err, ssax.Conflict), true
}

// Fetches reports whether an instruction reads an object of type t, which may be nil, from the server or a cache.
func (f *Flow) Fetches(instr ssa.Instruction, t types.Type) bool {
	call, ok := instr.(*ssa.Call)
	if !ok || t == nil {
		return false
	}
	if callee := ssax.Callee(call.Common()); callee != nil && (model.FetchesCopy(callee) || model.ReturnsCached(callee)) {
		return types.Identical(ssax.Indirect(callee.Signature().Results().At(0).Type()), t)
	}
	return slices.ContainsFunc(f.Landmarks, func(get *timeline.Event) bool {
		object := get.Subject.Object()
		return get.Site == instr && get.Verb == model.Get && object != nil && object.Type != nil && types.Identical(object.Type, t)
	})
}
