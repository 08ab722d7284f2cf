package load

import (
	"bytes"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/gcexportdata"
)

// Bundle writes the exported types of packages, which must be undamaged and
// include all that they import. Export data for a single package repeats every
// type that it refers to; a bundle holds each type once.
func Bundle(fset *token.FileSet, packages []*types.Package) ([]byte, error) {
	packages = slices.DeleteFunc(slices.Clone(packages), func(p *types.Package) bool { return p == types.Unsafe })
	var data bytes.Buffer
	err := gcexportdata.WriteBundle(&data, fset, packages)
	return data.Bytes(), err
}

// Unbundle reads what Bundle wrote, and returns the packages by path.
func Unbundle(fset *token.FileSet, data []byte) (map[string]*types.Package, error) {
	packages := map[string]*types.Package{"unsafe": types.Unsafe}
	_, err := gcexportdata.ReadBundle(bytes.NewReader(data), fset, packages)
	return packages, err
}
