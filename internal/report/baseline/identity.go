package baseline

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// An identity is what stays the same about a finding when the code around it
// moves. It leaves out the message, whose wording changes between releases.
// How it is computed is part of the file format.
type identity struct {
	File     string `json:"file"`
	Function string `json:"function"`
	Rule     string `json:"rule"`
	Check    string `json:"check"`
	Code     string `json:"code"`
}

func (id identity) compare(other identity) int {
	return cmp.Or(cmp.Compare(id.File, other.File), cmp.Compare(id.Function, other.Function),
		cmp.Compare(id.Rule, other.Rule), cmp.Compare(id.Check, other.Check), cmp.Compare(id.Code, other.Code))
}

// entriesOf returns, for each finding, the entry that accepts just it.
func entriesOf(findings []finding.Finding) []entry {
	var files source.Files
	entries := make([]entry, len(findings))
	for i, f := range findings {
		before, after := files.Line(f.Position)
		id := identity{File: f.File, Function: f.Function, Rule: f.Rule, Check: f.Check, Code: singleSpaced(before + withoutComment(after))}
		entries[i] = entry{identity: id, Writes: make([]string, len(f.Writes)), Count: 1}
		for j, write := range f.Writes {
			entries[i].Writes[j] = write.Field
		}
	}
	return entries
}

func singleSpaced(code string) string { return strings.Join(strings.Fields(code), " ") }

// withoutComment cuts code at its first comment, unless that is all there is.
func withoutComment(code string) string {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(code), nil, scanner.ScanComments)
	for {
		pos, kind, _ := tokens.Scan()
		if kind == token.EOF {
			return code
		}
		if offset := file.Offset(pos); kind == token.COMMENT && offset > 0 {
			return code[:offset]
		}
	}
}

// Fingerprints gives each finding a name of its own that survives the same
// edits as a baseline entry. Files are named from root.
func Fingerprints(root string, findings []finding.Finding) []string {
	seen := map[identity]int{}
	fingerprints := make([]string, len(findings))
	for i, e := range entriesOf(findings) {
		id := e.identity
		id.File = source.Relative(root, id.File)
		seen[id]++
		sum := sha256.Sum256([]byte(strings.Join([]string{id.File, id.Function, id.Rule, id.Check, id.Code}, "\x00")))
		fingerprints[i] = fmt.Sprintf("%x:%d", sum[:16], seen[id])
	}
	return fingerprints
}
