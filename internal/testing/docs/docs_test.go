package docs

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/analyzers"
)

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("..", "..", "..", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func section(t *testing.T, heading string) string {
	t.Helper()
	_, text, _ := strings.Cut(read(t, "docs/architecture.md"), "\n## "+heading+"\n")
	text, _, _ = strings.Cut(text, "\n## ")
	return text
}

// pairs maps the first group of each match to the second.
func pairs(pattern, text string) map[string]string {
	found := map[string]string{}
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found[match[1]] = strings.ReplaceAll(match[2], "_", "")
	}
	return found
}

func TestArchitectureListsEveryBound(t *testing.T) {
	coded := pairs(`(?m)^\t(\w+) += ([\d_]+)`, read(t, "internal/engine/bound/bound.go"))
	listed := pairs("(?m)^\\| `(\\w+)` \\| (\\d+) \\|", section(t, "Bounds"))
	if len(coded) == 0 || !maps.Equal(coded, listed) {
		t.Errorf("the code has the bounds\n%v\nand the page lists\n%v", coded, listed)
	}
}

func TestImportOrderIsTheEnforcedOne(t *testing.T) {
	settings := read(t, ".golangci.yml")
	var above []string
	for _, row := range regexp.MustCompile("(?m)^\\| (`.+?`) \\|").FindAllStringSubmatch(section(t, "Layout"), -1) {
		layer := strings.Split(strings.ReplaceAll(row[1], "`", ""), ", ")
		if above != nil {
			want := "        " + path.Base(layer[0]) + ":\n" +
				`          files: ["**/` + layer[0] + `/**/*.go", "**/` + layer[0] + `/*.go", "!$test"]` + "\n          deny:\n"
			for _, denied := range above {
				want += "            - pkg: github.com/aliaslint/aliaslint/" + denied + "\n"
			}
			if !strings.Contains(settings, want) {
				t.Errorf(".golangci.yml lacks the depguard rule\n%s", want)
			}
		}
		above = append(above, layer...)
	}
	if !slices.Contains(above, "internal/model") {
		t.Errorf("the table of layers has only %v", above)
	}
}

func TestEveryListOfRulesIsWhole(t *testing.T) {
	for _, name := range []string{"README.md", ".golangci.example.yml"} {
		for _, rule := range analyzers.Rules() {
			if !strings.Contains(read(t, name), rule.Name) {
				t.Errorf("%s does not name the rule %s", name, rule.Name)
			}
		}
	}
}
