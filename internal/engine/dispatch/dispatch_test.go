package dispatch_test

import (
	"fmt"
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/dispatch"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/testing/snippet"
)

const harbor = `package p
type Step interface{ Run(name string) }
type dock struct{}
type sail struct{}
type other struct{}
func (dock) Run(string)  {}
func (*sail) Run(string) {}
func (other) Run(int)    {}

type plan struct { step Step }
func wire(p *plan) { p.step = dock{} }
func use(p *plan)  { p.step.Run("") }
`

func index(t *testing.T) (*dispatch.Index, []*ssa.Call) {
	t.Helper()
	pkg := snippet.SSA(t, harbor)
	return dispatch.NewIndex(pkg, []*ssa.Function{pkg.Func("wire"), pkg.Func("use")}), slices.Collect(ssax.Instructions[*ssa.Call](pkg.Func("use")))
}

func TestFieldHoldsWhatThePackageStoresInIt(t *testing.T) {
	x, calls := index(t)
	if got := fmt.Sprint(x.TypesOf(calls[0].Call.Value)); got != "[example.com/p.dock]" {
		t.Errorf("the field holds %s", got)
	}
}

func TestImplementationsAreAlikeForThePackageAndItsImporters(t *testing.T) {
	x, calls := index(t)
	step := calls[0].Call.Value.Type().Underlying().(*types.Interface)
	if got := fmt.Sprint(x.Implementations(step, calls[0].Call.Method)); got != "[(example.com/p.dock).Run (*example.com/p.sail).Run]" {
		t.Errorf("the package sees %s", got)
	}
	var imported []string
	for _, candidate := range x.Types {
		if described := x.Describe(candidate); dispatch.Implements(step)(described) {
			imported = append(imported, dispatch.MethodName(described, "Run"))
		}
	}
	if got := fmt.Sprint(imported); got != "[(example.com/p.dock).Run (*example.com/p.sail).Run]" {
		t.Errorf("an importer sees %s", got)
	}
}
