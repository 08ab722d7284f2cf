package metamorphic

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const markedAndUnmarked = `package harbor

// The excuse goes by where the store stands.
// placement: plain-store
func marked(trips *int) { *trips = 1 }

func unmarked(trips *int) {
	*trips = 2 // want some/check
}
`

func TestPlacementMarkerOptsOutOfMovesAlone(t *testing.T) {
	root := t.TempDir()
	check(t, os.CopyFS(root, fstest.MapFS{
		"go.mod":           {Data: []byte("module " + modulePath + "\n")},
		"harbor/harbor.go": {Data: []byte(markedAndUnmarked)},
	}))
	source := loadFixtures(t, root)
	marked, unmarked := source.declarations()[0], source.declarations()[1]

	for _, tr := range transformations() {
		v := newVariant(tr.name, source)
		tr.apply(v, rand.New(rand.NewPCG(*seed, 0)), 0)
		if strings.HasPrefix(tr.name, "move-") {
			if v.isEdited(marked) || !v.isEdited(unmarked) {
				t.Errorf("%s must rewrite the unmarked function alone, and gives:\n%s%s", tr.name, v.rewritten(marked).code, v.rewritten(unmarked).code)
			}
		} else if v.isEdited(marked) != v.isEdited(unmarked) {
			t.Errorf("%s heeds the marker", tr.name)
		}
	}
}
