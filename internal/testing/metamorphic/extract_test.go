package metamorphic

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

func intoClosure(v *variant, s statement) {
	var x extraction
	if assignment, ok := s.Stmt.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
		x = s.extractAssignment(v)
	} else {
		x = s.extractWhole(v)
	}
	v.edit(s.in, edit{s.Pos(), s.End(), join(s.origin().text(x.beforeCall+"func"), s.function(x, nil), s.origin().text("()"))})
}

func intoHelper(v *variant, s statement) {
	f := s.in.file
	var x extraction
	if s.assignedNames() != nil {
		x = s.extractAssignment(v)
	} else {
		x = s.extractWhole(v)
	}

	var parameters, arguments []string
	for _, part := range x.parts {
		for _, use := range s.freeNames(part) {
			variable := s.in.info().Uses[use].(*types.Var)
			argument, t := use.Name, variable.Type()
			if needsAddress(s.in, variable, x.parts) {
				argument, t = "&"+argument, types.NewPointer(t)
				x.edits = append(x.edits, f.replacement(use, "(*"+use.Name+")"))
			}
			if !slices.Contains(arguments, argument) {
				arguments = append(arguments, argument)
				parameters = append(parameters, use.Name+" "+v.spell(f, t))
			}
		}
	}

	name := fmt.Sprint("moved", len(v.edits))
	v.edit(s.in,
		f.replacement(s, fmt.Sprintf("%s%s(%s)", x.beforeCall, name, strings.Join(arguments, ", "))),
		insertion(s.in.end, join(invented("\nfunc "+name), s.function(x, parameters), invented("\n"))))
}

// An extraction is a statement cut up into a function and the place of its call.
type extraction struct {
	beforeCall string     // such as "return " or "ferry, err := "
	results    []string   // as the function declares them
	parts      []ast.Node // of the statement, that the function takes over
	edits      []edit     // to the statement, in the function
}

// extractWhole takes s as it is. It does not suit a statement that declares variables.
func (s statement) extractWhole(v *variant) extraction {
	x := extraction{parts: []ast.Node{s.Stmt}}
	if _, ok := s.Stmt.(*ast.ReturnStmt); ok {
		x.beforeCall = "return "
		for result := range s.results.Variables() {
			x.results = append(x.results, v.spell(s.in.file, result.Type()))
		}
	}
	return x
}

// extractAssignment has the function return the values of the assigned names.
func (s statement) extractAssignment(v *variant) extraction {
	f, assignment := s.in.file, s.Stmt.(*ast.AssignStmt)
	var x extraction
	var targets []string
	for _, target := range s.assignedNames() {
		if target.Name != "_" {
			result := fmt.Sprint("result", len(targets))
			targets = append(targets, target.Name)
			x.results = append(x.results, result+" "+v.spell(f, s.in.info().TypeOf(target)))
			x.edits = append(x.edits, f.replacement(target, result))
		}
	}
	if len(targets) == 0 {
		return s.extractWhole(v)
	}
	x.beforeCall = fmt.Sprintf("%s %s ", strings.Join(targets, ", "), assignment.Tok)
	x.edits = append(x.edits,
		edit{assignment.TokPos, assignment.Rhs[0].Pos(), s.origin().text("= ")},
		insertion(s.End(), invented("\nreturn")))
	for _, value := range assignment.Rhs {
		x.parts = append(x.parts, value)
	}
	return x
}

// function is all that follows "func" or a function's name.
func (s statement) function(x extraction, parameters []string) text {
	signature := fmt.Sprintf("(%s) (%s) {\n", strings.Join(parameters, ", "), strings.Join(x.results, ", "))
	return join(s.origin().text(signature), s.in.file.excerpt(s.Pos(), s.End(), x.edits), invented("\n}"))
}
