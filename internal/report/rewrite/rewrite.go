// Package rewrite applies the edits of findings to files.
package rewrite

import (
	"crypto/sha256"
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

var errChanged = errors.New("the file changed since it was analysed")

// A Change is the new content of one file.
type Change struct {
	Path          string
	Fixes         []finding.Finding
	before, after string
}

// A Refusal says why the edits of a finding are not applied.
type Refusal struct {
	Finding finding.Finding
	Reason  error
}

// Plan works out what the findings' edits do, of either kind, and writes nothing.
// Of two fixes that conflict the safe one wins, or else the earlier finding's.
// Digests holds the SHA-256 of each file as it was analysed.
func Plan(findings []finding.Finding, digests map[string][32]byte, moduleCache string) ([]Change, []Refusal) {
	byFile := map[string][]finding.Finding{}
	for _, f := range findings {
		if len(f.Fix.Edits) > 0 {
			byFile[f.File] = append(byFile[f.File], f)
		}
	}
	for _, f := range findings {
		if f.Fix.IsUnsafe() {
			byFile[f.File] = append(byFile[f.File], f)
		}
	}
	var changes []Change
	var refusals []Refusal
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		content, err := readEditable(path, digests[path], moduleCache)
		if err != nil {
			for _, f := range byFile[path] {
				refusals = append(refusals, Refusal{f, err})
			}
			continue
		}
		change, refused := planFile(path, content, byFile[path])
		refusals = append(refusals, refused...)
		if len(change.Fixes) > 0 {
			changes = append(changes, change)
		}
	}
	return changes, refusals
}

func readEditable(path string, digest [32]byte, moduleCache string) (string, error) {
	if err := checkOwned(path, moduleCache); err != nil {
		return "", err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if sha256.Sum256(content) != digest {
		return "", errChanged
	}
	return string(content), nil
}

func planFile(path, content string, findings []finding.Finding) (Change, []Refusal) {
	change := Change{Path: path, before: content}
	var refusals []Refusal
	merged := merge{original: newText(content)}
	for _, f := range findings {
		if err := merged.add(f.Fix); err != nil {
			refusals = append(refusals, Refusal{f, err})
		} else {
			change.Fixes = append(change.Fixes, f)
		}
	}
	change.after = merged.original.save(tidy(merged.original.plain, merged.edited))
	return change, refusals
}

// Diff is the change in the unified form that git apply and patch -p1 take.
func (c Change) Diff(name string) string {
	// The tab tells patch where a name with spaces ends.
	return udiff.Unified("a/"+name+"\t", "b/"+name+"\t", c.before, c.after)
}

// Apply replaces the file, unless it has changed in the meantime.
func (c Change) Apply() error {
	current, err := os.ReadFile(c.Path)
	if err != nil {
		return err
	}
	if string(current) != c.before {
		return errChanged
	}
	return Replace(c.Path, []byte(c.after))
}

// Undo restores the file after Apply, unless it has changed in the meantime.
func (c Change) Undo() error {
	c.before, c.after = c.after, c.before
	return c.Apply()
}
