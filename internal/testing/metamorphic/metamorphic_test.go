package metamorphic

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the random choices")
	rounds = flag.Int("rounds", 3, "how many statements of each function to move, each in a variant of its own")
	only   = flag.String("only", "", "make only the variants whose names match this regular expression")
)

// A transformation makes one variant of the fixtures in each round. Every round
// gets the same random numbers, so it can choose what the others did not.
type transformation struct {
	name      string
	rounds    int
	minPlaces int // that the first round must change
	apply     func(v *variant, random *rand.Rand, round int)
}

func transformations() []transformation {
	return []transformation{
		{"rename-neutral", 1, 500, renameHelpers("helper")},
		{"rename-convert", 1, 500, renameHelpers("convert")},
		{"rename-setdefaults", 1, 500, renameHelpers("setDefaults")},
		{"rename-deepcopy", 1, 500, renameHelpers("DeepCopy")},
		{"reorder", 1, 500, reorderDeclarations},
		{"blank-import", 2, 100, addBlankImports},
		{"if-else-panic", 1, 500, wrapBodiesOrPanic},
		{"if-else-return", 1, 400, wrapBodiesOrReturn},
		{"move-to-helper", *rounds, 500, moveStatements(intoHelper)},
		{"move-to-closure", *rounds, 500, moveStatements(intoClosure)},
	}
}

func TestRewrittenFixturesGiveTheSameFindings(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", "off")
	// At the default pace, the collector spends much of the run on the libraries' types.
	defer debug.SetGCPercent(debug.SetGCPercent(200))
	source := loadFixtures(t, "../../../testdata")
	variants := makeVariants(t, source)

	// One module holds all variants, so that the libraries are loaded once.
	root := newModule(t, source)
	for _, v := range variants {
		check(t, v.write(root))
	}
	result, err := driver.Run(t.Context(), driver.Config{Dir: root, Patterns: []string{"./..."}, Tests: true, Analyzers: analyzers.Rules().All().Analyzers()})
	check(t, err)
	for _, failure := range result.Failures {
		t.Errorf("%s does not type-check, or was not analysed in full: %s", failure.Package, failure.Message)
	}

	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			for _, d := range v.compare(result.Findings) {
				t.Errorf("with -seed %d -only %s:\n%s", *seed, v.name, d)
			}
		})
	}
	for _, f := range result.Findings {
		if !slices.ContainsFunc(variants, func(v *variant) bool { return v.written[f.File] != nil }) {
			t.Errorf("%s:%d: %s/%s is reported outside any variant", f.File, f.Line, f.Rule, f.Check)
		}
	}
}

func makeVariants(t *testing.T, source *fixtures) []*variant {
	t.Helper()
	selected, err := regexp.Compile(*only)
	check(t, err)
	var variants []*variant
	for _, tr := range transformations() {
		for round := range tr.rounds {
			name := fmt.Sprintf("%s-%d", tr.name, round+1)
			if !selected.MatchString(name) {
				continue
			}
			v := newVariant(name, source)
			tr.apply(v, rand.New(rand.NewPCG(*seed, 0)), round)
			places := v.changedPlaces()
			t.Logf("%s changes %d places", name, places)
			if round == 0 && places < tr.minPlaces {
				t.Errorf("%s changes %d places, want at least %d", name, places, tr.minPlaces)
			}
			if places > 0 { // a late round may find no statement left
				variants = append(variants, v)
			}
		}
	}
	if len(variants) == 0 {
		t.Fatalf("no variant matches %q", *only)
	}
	return variants
}

// newModule returns a folder with what all variants share.
func newModule(t *testing.T, source *fixtures) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(source.root, name))
		check(t, err)
		check(t, os.WriteFile(filepath.Join(root, name), content, 0o644))
	}
	check(t, os.CopyFS(filepath.Join(root, apiFolder), os.DirFS(filepath.Join(source.root, apiFolder))))
	return root
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
