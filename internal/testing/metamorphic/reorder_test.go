package metamorphic

import (
	"fmt"
	"go/ast"
	"math/rand/v2"
	"slices"
)

// reorderDeclarations shuffles the declarations of each file, and the files of
// each package.
func reorderDeclarations(v *variant, random *rand.Rand, _ int) {
	for _, pkg := range v.source.packages {
		files := shuffled(random, pkg.files, func(f *file) bool { return slices.ContainsFunc(f.declarations, runsAtStart) })
		for i, f := range files {
			v.prefixes[f] = fmt.Sprintf("%03d-", i)
			v.order[f] = shuffled(random, f.declarations, runsAtStart)
		}
	}
}

// shuffled keeps the ordered items in their order among themselves.
func shuffled[T any](random *rand.Rand, items []T, isOrdered func(T) bool) []T {
	ordered := slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !isOrdered(item) })
	var result []T
	for _, i := range random.Perm(len(items)) {
		item := items[i]
		if isOrdered(item) {
			item, ordered = ordered[0], ordered[1:]
		}
		result = append(result, item)
	}
	return result
}

// runsAtStart reports whether d is part of the package's initialisation, whose
// order is behaviour.
func runsAtStart(d *declaration) bool {
	if fn := d.function(); fn != nil {
		return fn.Recv == nil && fn.Name.Name == "init"
	}
	for node := range ast.Preorder(d.node) {
		if call, ok := node.(*ast.CallExpr); ok && !d.info().Types[call.Fun].IsType() {
			return true
		}
	}
	return false
}
