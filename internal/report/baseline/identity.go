package baseline

import (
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

func identify(root string, findings []finding.Finding) []identity {
	var files source.Files
	identities := make([]identity, len(findings))
	for i, f := range findings {
		before, after := files.Line(f.Position)
		identities[i] = identity{
			File:     source.Relative(root, f.File),
			Function: f.Function,
			Rule:     f.Rule,
			Check:    f.Check,
			Code:     strings.Join(strings.Fields(before+withoutComment(after)), " "),
		}
	}
	return identities
}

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
	for i, id := range identify(root, findings) {
		seen[id]++
		sum := sha256.Sum256([]byte(strings.Join([]string{id.File, id.Function, id.Rule, id.Check, id.Code}, "\x00")))
		fingerprints[i] = fmt.Sprintf("%x:%d", sum[:16], seen[id])
	}
	return fingerprints
}
