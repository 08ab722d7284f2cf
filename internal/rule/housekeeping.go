package rule

import (
	_ "embed"
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

const (
	housekeepingName   = "aliaslint"
	malformedDirective = "malformed-directive"
)

//go:embed housekeeping.md
var housekeepingManual string

// housekeeping is the rule that is always on. It reports what would otherwise
// make the other rules fail in silence.
func (s Set) housekeeping() Rule {
	return Rule{
		Name:   housekeepingName,
		Manual: housekeepingManual,
		Checks: []string{malformedDirective, finding.Incomplete},
		Find: func(in *Inquiry) {
			in.reports = s.malformedDirectives(in.Pass)
			for _, skipped := range in.Skipped {
				in.Report(notAnalysed(in.Pass, skipped))
			}
		},
	}
}

func (s Set) malformedDirectives(pass *analysis.Pass) []Report {
	var reports []Report
	for _, file := range pass.Files {
		for comment := range comments(file) {
			if err := s.checkDirective(file, comment); err != nil {
				reports = append(reports, Report{
					Check:   malformedDirective,
					Message: err.Error(),
					At:      trace.PositionOf(pass.Fset, comment.Pos()),
					Remedy:  "correct the directive or remove it",
				})
			}
		}
	}
	return reports
}

func (s Set) checkDirective(file *ast.File, comment *ast.Comment) error {
	d, err := directive.Parse(comment.Text)
	if err != nil {
		return err
	}
	for _, name := range d.Ignores {
		if !slices.Contains(s.names(), name) && !slices.Contains(incompleteNames, name) {
			return fmt.Errorf("//aliaslint:ignore names the unknown rule %q; the rules are %s", name, strings.Join(s.names(), ", "))
		}
	}
	if d.Returns == directive.Unstated {
		return nil
	}
	doc, signature := documentedFunction(file, comment)
	switch {
	case doc == nil:
		return errors.New("this directive belongs in the doc comment of a function or interface method")
	case signature.Results.NumFields() == 0:
		return errors.New("this directive describes a result, and the function returns nothing")
	case directive.Returns(doc) != d.Returns:
		return errors.New("this directive contradicts an earlier one in the same doc comment")
	}
	return nil
}

// documentedFunction finds the function or interface method whose doc comment
// holds comment. Both results are nil if there is none.
func documentedFunction(file *ast.File, comment *ast.Comment) (*ast.CommentGroup, *ast.FuncType) {
	holds := func(doc *ast.CommentGroup) bool { return doc != nil && slices.Contains(doc.List, comment) }
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if holds(node.Doc) {
				return node.Doc, node.Type
			}
		case *ast.InterfaceType:
			for _, method := range node.Methods.List {
				if signature, ok := method.Type.(*ast.FuncType); ok && holds(method.Doc) {
					return method.Doc, signature
				}
			}
		}
	}
	return nil, nil
}
