package metamorphic

import (
	"go/ast"
	"go/token"
	"go/types"
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/aliaslint/aliaslint/internal/testing/fixture"
)

var placementMarker = regexp.MustCompile(`(?m)^(placement|limit): \S`)

// A statement is one that behaves the same in a function of its own.
type statement struct {
	ast.Stmt
	in      *declaration
	results *types.Tuple // of the innermost function around it
}

// A destination moves a statement.
type destination func(v *variant, s statement)

// moveStatements moves one statement of each function, another in each round.
// Those with a finding come first.
func moveStatements(move destination) func(*variant, *rand.Rand, int) {
	return func(v *variant, random *rand.Rand, round int) {
		seed := random.Uint64()
		for _, f := range v.source.files {
			wants := v.source.wantsIn(f)
			for _, d := range f.declarations {
				fn := d.function()
				if fn == nil || fn.Body == nil || placementMarker.MatchString(fn.Doc.Text()) {
					continue
				}
				// A new fixture must not change what is moved in the others.
				own := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(fn.Name.Name)))))
				if statements := inTurn(movableStatements(d), wants, own); round < len(statements) {
					move(v, statements[round])
				}
			}
		}
	}
}

func inTurn(statements []statement, wants []fixture.Mark, random *rand.Rand) []statement {
	var reported, silent []statement
	for _, i := range random.Perm(len(statements)) {
		s := statements[i]
		if slices.ContainsFunc(wants, func(want fixture.Mark) bool { return want.Line == s.origin().first }) {
			reported = append(reported, s)
		} else {
			silent = append(silent, s)
		}
	}
	return append(reported, silent...)
}

func movableStatements(d *declaration) []statement {
	var statements []statement
	ast.PreorderStack(d.node, nil, func(node ast.Node, stack []ast.Node) bool {
		if stmt, ok := node.(ast.Stmt); ok && mayBeACall(stmt, stack[len(stack)-1]) {
			if s := (statement{stmt, d, resultsAround(d, stack)}); s.keepsControlFlow() && s.hasSpellableTypes() {
				statements = append(statements, s)
			}
		}
		return true
	})
	return statements
}

// mayBeACall reports whether the grammar allows a call in the place of stmt.
func mayBeACall(stmt ast.Stmt, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return true
	case *ast.IfStmt:
		return stmt == parent.Init
	default:
		return false
	}
}

func resultsAround(d *declaration, stack []ast.Node) *types.Tuple {
	for _, node := range slices.Backward(stack) {
		if literal, ok := node.(*ast.FuncLit); ok {
			return d.info().TypeOf(literal).(*types.Signature).Results()
		}
	}
	return d.object().Signature().Results()
}

func (s statement) origin() origin { return s.in.file.originOf(s) }

func (s statement) keepsControlFlow() bool {
	switch stmt := s.Stmt.(type) {
	case *ast.ReturnStmt:
		// To move "return nil" would spend a round on nothing.
		return !s.dependsOnItsFunction() && slices.ContainsFunc(stmt.Results, func(result ast.Expr) bool {
			value := s.in.info().Types[result]
			return value.Value == nil && !value.IsNil()
		})
	case *ast.ForStmt:
		return stmt.Cond != nil && !s.dependsOnItsFunction()
	case *ast.ExprStmt, *ast.AssignStmt, *ast.IncDecStmt, *ast.SendStmt, *ast.GoStmt,
		*ast.IfStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
		return !s.dependsOnItsFunction()
	default:
		return false
	}
}

// dependsOnItsFunction reports whether a part of s jumps, defers or recovers.
func (s statement) dependsOnItsFunction() bool {
	depends := false
	ast.Inspect(s.Stmt, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt, *ast.BranchStmt, *ast.DeferStmt:
			depends = depends || node != s.Stmt
		case *ast.Ident:
			depends = depends || node.Name == "panic" || node.Name == "recover"
		}
		return true
	})
	return depends
}

// hasSpellableTypes reports whether a helper could declare all that s uses and yields.
func (s statement) hasSpellableTypes() bool {
	pkg := s.in.file.pkg.Types
	if _, ok := s.Stmt.(*ast.ReturnStmt); ok && !canSpell(pkg, s.results) {
		return false
	}
	for _, target := range s.assignedNames() {
		if target.Name != "_" && !canSpell(pkg, s.in.info().TypeOf(target)) {
			return false
		}
	}
	return all(slices.Values(s.freeNames(s.Stmt)), func(name *ast.Ident) bool {
		variable, ok := s.in.info().Uses[name].(*types.Var)
		return ok && canSpell(pkg, variable.Type())
	})
}

// freeNames lists the uses, in a part of s, of what the function declares outside s.
func (s statement) freeNames(part ast.Node) []*ast.Ident {
	var names []*ast.Ident
	for node := range ast.Preorder(part) {
		name, _ := node.(*ast.Ident)
		if object := s.in.info().Uses[name]; object != nil && isLocal(object) && object.Pos() < s.Pos() {
			names = append(names, name)
		}
	}
	return names
}

// assignedNames is the left side of an assignment that has nothing but names there.
func (s statement) assignedNames() []*ast.Ident {
	assignment, ok := s.Stmt.(*ast.AssignStmt)
	if !ok || assignment.Tok != token.DEFINE && assignment.Tok != token.ASSIGN {
		return nil
	}
	var names []*ast.Ident
	for _, target := range assignment.Lhs {
		name, ok := target.(*ast.Ident)
		if !ok {
			return nil
		}
		names = append(names, name)
	}
	return names
}
