package engine

import (
	"cmp"
	"go/token"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model"
)

// Linker tells the engine about the rest of the module. By itself it knows nothing:
// a driver that links the module puts its own Link in the place of the result.
var Linker = &analysis.Analyzer{
	Name:       "aliaslintlinker",
	Doc:        "tell the aliaslint engine what the rest of the module wires in",
	Run:        func(*analysis.Pass) (any, error) { return &Link{}, nil },
	ResultType: reflect.TypeFor[*Link](),
}

// A Link is what a driver knows about the module.
type Link struct {
	// Follows is set if the driver links the module, in this pass or after it.
	Follows      bool
	IsSecondPass bool
	// OnDemand is set for a dependency that the first pass has not summarised.
	OnDemand bool
	wiring.Answers
	// ImportFact finds the fact about a package that an answer names, or about one of its types.
	ImportFact func(path, object string, fact analysis.Fact) bool
}

func linkOf(pass *analysis.Pass) *Link {
	link, _ := pass.ResultOf[Linker].(*Link)
	return cmp.Or(link, &Link{})
}

// A Contribution is what linking needs from a package, outside its tests.
type Contribution struct {
	wiring.Graph
	wiring.Questions
	Wants   []string // the dependencies without summaries that it hands objects to
	Uses    []Use    // the functions of other packages that it calls, and that linking may change
	Runs    []string // the functions of other packages that it may run at all; see NamesOf
	Meddles []string // its own clients, and whether it reads a cache; see WrapperOf
	Kinds   []string // of the objects that it has in hand
	Changed []string // its functions that linking has changed
}

// MayHold reports whether the package may have an object of a kind in hand.
func (c *Contribution) MayHold(kind string) bool {
	return slices.Contains(c.Kinds, kind) || slices.Contains(c.Kinds, model.UntypedKind)
}

// A Use names a function in the facts of a package.
type Use struct{ Package, Func string }

// linking is the part of a program that faces the rest of its module.
type linking struct {
	link     *Link
	wires    *wiring.Builder
	solution *wiring.Solution // of the package alone
	asked    map[wiring.Node]wiring.Question
	holders  map[wiring.Node]bool
	wants    map[string]bool
	uses     map[Use]bool
	changed  []string
}

func (p *program) startLinking() {
	p.linking = linking{
		link:  linkOf(p.pass),
		wires: wiring.Build(p.pkg, p.funcs, p.isLibraryPackage, p.isGenerated),
		asked: map[wiring.Node]wiring.Question{}, holders: map[wiring.Node]bool{}, wants: map[string]bool{}, uses: map[Use]bool{},
	}
	p.solution = wiring.Solve(&p.wires.Graph)
}

func (p *program) contribution() *Contribution {
	c := &Contribution{
		Graph: p.wires.Graph, Wants: slices.Sorted(maps.Keys(p.wants)), Changed: slices.Compact(slices.Sorted(slices.Values(p.changed))),
		Uses: slices.SortedFunc(maps.Keys(p.uses), func(a, b Use) int { return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Func, b.Func)) }),
	}
	c.Holders, c.Runs, c.Meddles, c.Kinds = slices.Sorted(maps.Keys(p.holders)), p.runs(), p.meddles(), p.kindsInUse()
	for _, key := range slices.Sorted(maps.Keys(p.asked)) {
		c.Asked = append(c.Asked, p.asked[key])
	}
	return c
}

// mayAsk leaves out the code that linking does not analyse again, and the
// generated code, which the model knows better.
func (f *frame) mayAsk() bool {
	return !f.inTest && f.fn != f.pkg.Func("init") && (f.fn.Syntax() == nil || !f.isGenerated(f.fn.Pos()))
}

// ask returns what the module says to a question. In the first pass it notes the question.
func (f *frame) ask(q wiring.Question) (wiring.Answer, bool) {
	if len(q.From) == 0 || !f.mayAsk() || slices.Equal(q.From, []wiring.Node{wiring.Unseen}) {
		return wiring.Answer{}, false
	}
	if other, ok := f.asked[q.Key()]; ok && !slices.Equal(other.Followed, q.Followed) {
		q.Followed = nil // whatever the answer is, it is news to one of them
	}
	f.asked[q.Key()] = q
	answer, ok := f.link.Reaching[q.Key()]
	f.depend(ok)
	return answer, ok
}

// depend notes that the function rests on a question, which may have been answered.
func (f *frame) depend(isAnswered bool) {
	if f.reach = max(f.reach, summary.Asks); isAnswered {
		f.reach = summary.Answered
	}
}

// use notes that the function rests on what another one does.
func (f *frame) use(target callee) {
	if target.summary == nil {
		return
	}
	if f.reach = max(f.reach, target.summary.Reach); !f.inTest {
		f.noteUse(target)
	}
}

func (p *program) noteUse(target callee) {
	if target.source != (Use{}) && target.summary.Reach != summary.Closed {
		p.uses[target.source] = true
	}
}

// AwaitsLinking reports whether linking the module could change the findings
// around pos, and the driver does not link it.
func (p *Package) AwaitsLinking(pos token.Pos) bool {
	return p.program != nil && !p.program.link.Follows && slices.ContainsFunc(p.program.around(pos), func(fn *ssa.Function) bool {
		s := p.program.summaryOf(fn)
		return s != nil && s.Reach != summary.Closed
	})
}
