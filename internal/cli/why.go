package cli

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/report/output"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// parseLine reads FILE:LINE. It also takes FILE:LINE:COLUMN, as findings are printed.
func parseLine(text string) (trace.Position, error) {
	file, line := strings.TrimSuffix(text, ":"), 0
	for range 2 {
		if i := strings.LastIndex(file, ":"); i >= 0 {
			if n, err := strconv.Atoi(file[i+1:]); err == nil {
				file, line = file[:i], n
			}
		}
	}
	if file == "" || line < 1 {
		return trace.Position{}, errors.New("it takes FILE:LINE, such as controller.go:42")
	}
	return trace.Position{File: file, Line: line}, nil
}

// explain answers -why. The line's own package is analysed along with the named
// ones, where its callers may be.
func (c *checker) explain(ctx context.Context) (status, error) {
	asked := c.why
	if !filepath.IsAbs(asked.File) {
		asked.File = filepath.Join(c.dir, asked.File)
	}
	line, hasCode, err := statementOn(asked)
	if err != nil {
		return incomplete, fmt.Errorf("-why: %w", err)
	}
	answer := output.Answer{Report: output.Report{Dir: c.dir, Rules: c.selection.Rules}, Line: line}
	if !hasCode {
		_, err := fmt.Printf("%s: nothing to analyse: no statement of a function is on this line\n", answer.Where())
		return clean, err
	}
	c.patterns = append(c.patterns, filepath.Dir(line.File))
	result, err := c.runTargets(ctx, c.selection.Why(line))
	if err != nil {
		return incomplete, err
	}
	if len(result.Remarks) == 0 {
		conclude(result)
		return incomplete, fmt.Errorf("-why: %s was not analysed: it does not type-check, or build tags or -test=false leave it out", c.why.File)
	}
	answer.Remarks = result.Remarks
	answer.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return !f.Passes(line) })
	answer.HeldBack = c.holdsBack(answer.Findings)
	answer.Failures = slices.DeleteFunc(result.Failures, func(f finding.Failure) bool { return f.File != line.File })
	return clean, answer.Write(os.Stdout)
}

// holdsBack returns, for each finding, the flag that keeps it out of a plain run, or "".
func (c *checker) holdsBack(findings []finding.Finding) []string {
	flags := make([]string, len(findings))
	for i, f := range findings {
		switch {
		case !c.selection.Includes(f.Rule, f.Check):
			flags[i] = "-rules"
		case c.excludes.match(f.File):
			flags[i] = "-exclude"
		case c.accepted.Judge(findings[i : i+1])[0].Accepted:
			flags[i] = "-baseline"
		}
	}
	return flags
}

// statementOn returns where the code on a line begins: on that line, or on the
// first line of a statement that goes on over it.
func statementOn(at trace.Position) (start trace.Position, hasCode bool, err error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, at.File, nil, parser.SkipObjectResolution)
	if err != nil {
		return at, false, err
	}
	if lines := fset.File(file.FileStart).LineCount(); at.Line > lines {
		return at, false, fmt.Errorf("%s has only %s", filepath.Base(at.File), count(lines, "line"))
	}
	start = at
	ast.Inspect(file, func(node ast.Node) bool {
		if node == nil {
			return false
		}
		first, last := trace.PositionOf(fset, node.Pos()), trace.PositionOf(fset, node.End())
		if at.Line < first.Line || last.Line < at.Line {
			return false
		}
		switch node.(type) {
		case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.DeclStmt, *ast.GoStmt, *ast.DeferStmt, *ast.SendStmt, *ast.IncDecStmt:
			start, hasCode = first, true
		case *ast.BlockStmt: // of a closure in such a statement
			hasCode = hasCode && (first.Line == at.Line || last.Line == at.Line)
		case ast.Stmt:
			if first.Line == at.Line {
				start, hasCode = first, true
			}
		case *ast.CallExpr, *ast.BinaryExpr:
			if first.Line == at.Line && !hasCode {
				start, hasCode = first, true
			}
		}
		return true
	})
	if !hasCode {
		start = at
	}
	return start, hasCode, nil
}
