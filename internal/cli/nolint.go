package cli

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

var nolintPattern = regexp.MustCompile(`^//\s*nolint:([\w\s,-]+)`)

// A nolint is a golangci-lint directive, with the lines that it covers there.
type nolint struct {
	line, first, last int
	linters           []string
}

// hintAtNolint explains why a finding is reported in spite of a comment.
func (c *checker) hintAtNolint(findings []finding.Finding) {
	byFile := map[string][]nolint{}
	for _, f := range findings {
		if _, ok := byFile[f.File]; !ok {
			byFile[f.File] = nolintsIn(f.File)
		}
		for _, n := range byFile[f.File] {
			if n.first <= f.Line && f.Line <= n.last && (slices.Contains(n.linters, "aliaslint") || slices.Contains(n.linters, f.Rule)) {
				c.warnf("%s:%d: //nolint has no effect outside golangci-lint; write //aliaslint:ignore %s REASON on line %d or above it",
					source.Relative(c.dir, f.File), n.line, f.Rule, f.Line)
			}
		}
	}
}

func nolintsIn(path string) []nolint {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	lineOf := func(pos token.Pos) int { return trace.PositionOf(fset, pos).Line }
	var found []nolint
	for node, groups := range ast.NewCommentMap(fset, file, file.Comments) {
		for _, group := range groups {
			for _, comment := range group.List {
				if match := nolintPattern.FindStringSubmatch(comment.Text); match != nil {
					line := lineOf(comment.Pos())
					found = append(found, nolint{line, min(line, lineOf(node.Pos())), max(line, lineOf(node.End())), strings.Fields(strings.ReplaceAll(match[1], ",", " "))})
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b nolint) int { return a.line - b.line })
	return found
}
