package cli

import (
	"fmt"
	"go/ast"
	"go/token"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// toyRules report calls by the callee's name, so that the scripts need no
// Kubernetes and do not change with the engine.
func toyRules() rule.Set {
	return rule.Set{
		toyRule("calls", "fixable", "hopeless", "shared", "declares", "crash", "risky", "stalls", "hang"),
		toyRule("values", "nested"),
	}
}

func toyRule(name string, checks ...string) rule.Rule {
	find := func(in *rule.Inquiry) {
		pass := in.Pass
		for _, file := range pass.Files {
			ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
				call, ok := node.(*ast.CallExpr)
				if !ok {
					return true
				}
				for _, check := range checks {
					if callee := typeutil.StaticCallee(pass.TypesInfo, call); callee != nil && callee.Name() == check {
						report := rule.Report{
							Check:   check,
							Message: check + " is called",
							At:      trace.PositionOf(pass.Fset, call.Pos()),
							Trace:   []trace.Step{{Position: trace.PositionOf(pass.Fset, callee.Pos()), Note: "declared here"}},
							Remedy:  "call fine",
							Edits:   toyEdits(check, call, stack[1]),
						}
						if check == "risky" {
							report.Assumes = "nobody minds"
						}
						in.Report(report)
						in.Report(report)
					}
				}
				return true
			})
		}
	}
	return rule.Rule{Name: name, Manual: "# " + name + "\n\nReports some\n" + name + ".\n\nMore.\n", Checks: checks, Find: find}
}

func toyEdits(check string, call *ast.CallExpr, decl ast.Node) []analysis.TextEdit {
	insert := func(at token.Pos, text string) analysis.TextEdit {
		return analysis.TextEdit{Pos: at, NewText: []byte(text)}
	}
	replace := analysis.TextEdit{Pos: call.Pos(), End: call.End(), NewText: []byte("fine()")}
	switch check {
	case "fixable":
		return []analysis.TextEdit{insert(call.Pos(), "fine(1)\n"), replace}
	case "shared":
		return []analysis.TextEdit{insert(decl.(*ast.FuncDecl).Body.Lbrace+1, "\nfine(0)"), replace}
	case "declares":
		return []analysis.TextEdit{insert(call.Pos(), "saved := 1\n_ = saved\n"), replace}
	case "nested", "risky":
		return []analysis.TextEdit{replace}
	case "stalls":
		return []analysis.TextEdit{{Pos: call.Pos(), End: call.End(), NewText: []byte("hang()")}}
	case "hang":
		fmt.Println("hanging")
		time.Sleep(time.Minute)
		return nil
	case "crash":
		panic("a defect")
	default:
		return nil
	}
}
