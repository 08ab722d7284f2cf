package wiring_test

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/testing/snippet"
)

const steps = `package p
type Step interface{ Run() }
type dock struct{}
type sail struct{}
type unused struct{}
func (dock) Run()   {}
func (*sail) Run()  {}
func (unused) Run() {}
type plan struct{ first, last Step }
`

// reaching returns what reaches the receiver of the last call in the function use.
func reaching(t *testing.T, source string) string {
	t.Helper()
	pkg := snippet.SSA(t, steps+source)
	var funcs []*ssa.Function
	for fn := range ssautil.AllFunctions(pkg.Prog) {
		if fn.Syntax() != nil {
			funcs = append(funcs, fn)
		}
	}
	b := wiring.Build(pkg, funcs, func(*types.Package) bool { return false }, func(token.Pos) bool { return false })
	calls := slices.Collect(ssax.Instructions[*ssa.Call](pkg.Func("use")))
	origins := b.Origins(calls[len(calls)-1].Call.Value)
	answer := wiring.Solve(&b.Graph).Reaching(origins, wiring.Type)
	var names []string
	for _, item := range answer.Items {
		names = append(names, item.Name)
	}
	return fmt.Sprint(slices.Sorted(slices.Values(names)), " unseen:", answer.Unseen)
}

func TestOnlyWhatIsPutSomewhereReachesIt(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"fields apart": {`
			func wire() *plan { return &plan{dock{}, &sail{}} }
			func use(p *plan) { p.last.Run() }`, "[sail] unseen:false"},
		"parameters and lists": {`
			var all []Step
			func add(more ...Step) { all = append(all, more...) }
			func wire()            { add(dock{}, &sail{}) }
			func use()             { all[0].Run() }`, "[dock sail] unseen:false"},
		"result of a promoted method": {`
			type Maker interface{ Make() Step }
			type docker struct{}
			type wrapper struct{ Maker }
			func (docker) Make() Step { return dock{} }
			func wire()               { use(wrapper{docker{}}) }
			func use(m Maker)         { m.Make().Run() }`, "[dock] unseen:false"},
		"argument of a function value": {`
			func with(do func(Step)) { do(&sail{}) }
			func wire(p *plan)       { with(func(s Step) { p.first = s }) }
			func use(p *plan)        { p.first.Run() }`, "[sail] unseen:false"},
		"taken out of any": {`
			func wire(p *plan, v any) { p.first = dock{}; p.first = v.(Step) }
			func use(p *plan)         { p.first.Run() }`, "[dock] unseen:true"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := reaching(t, c.source); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestAnAnswerIsGivenOnlyIfItDiffersFromTheFirstPass(t *testing.T) {
	field, dock, sail := wiring.Global("field"), wiring.Global("dock"), wiring.Global("sail")
	graph := &wiring.Graph{Package: "p", Seeds: []wiring.Seed{{Node: field, Item: wiring.Item{Kind: wiring.Type, Package: "p", Node: dock}}}}
	for _, c := range []struct {
		followed []wiring.Node
		isNews   bool
	}{{nil, true}, {[]wiring.Node{dock}, false}, {[]wiring.Node{dock, sail}, true}} {
		asked := []wiring.Question{{Of: wiring.Type, From: []wiring.Node{field}, Followed: c.followed}}
		if answers := wiring.Solve(graph).Answer(wiring.Questions{Asked: asked}); answers.IsEmpty() == c.isNews {
			t.Errorf("with %d types followed, the answers are %v", len(c.followed), answers)
		}
	}
}
