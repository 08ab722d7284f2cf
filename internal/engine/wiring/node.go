package wiring

import (
	"encoding/binary"
	"fmt"
	"go/types"
	"hash/fnv"
	"path/filepath"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// A Node is a place that holds items, under the same name in every package.
type Node uint64

// Unseen is the node of all that comes from code without a graph.
const Unseen Node = 1

func (n Node) sub(name string, i int) Node {
	hash := fnv.New64a()
	hash.Write(binary.AppendUvarint(binary.AppendUvarint(nil, uint64(n)), uint64(i)))
	hash.Write([]byte(name))
	return Node(hash.Sum64())
}

// param counts from 0, without the receiver.
func (n Node) param(i int) Node        { return n.sub("param", i) }
func (n Node) result(i int) Node       { return n.sub("result", i) }
func (n Node) member(name string) Node { return n.sub("."+name, 0) }

// Declared returns the node of a package-level type, function or variable.
func Declared(path, name string) Node { return Global(path + "." + name) }

// Global is Declared for a qualified name.
func Global(name string) Node { return Node(0).member(name) }

// OfType returns the node of t, or of what it points to.
func OfType(t types.Type) Node {
	if declared := ssax.TypeName(t); declared != nil && declared.Pkg() != nil {
		return Declared(declared.Pkg().Path(), declared.Name())
	}
	return Global(ssax.Indirect(t).String())
}

// OfField returns the node of a field of the struct type t.
func OfField(t types.Type, name string) Node { return OfType(t).member(name) }

// OfFunc returns the node of a function. A wrapper has that of the method it wraps.
func OfFunc(fn *ssa.Function) Node {
	object, ok := fn.Object().(*types.Func)
	if !ok || object.Name() == "init" && object.Signature().Recv() == nil {
		return Global(NameOf(fn))
	}
	return ofObject(object)
}

func ofObject(fn *types.Func) Node {
	if receiver := fn.Signature().Recv(); receiver != nil {
		return OfType(receiver.Type()).member(fn.Name())
	}
	return Declared(fn.Pkg().Path(), fn.Name())
}

// NameOf returns the name of a function value in a fact. A closure goes by its
// position, since its number may change with the test files of its package.
func NameOf(fn *ssa.Function) string {
	if fn.Parent() == nil || fn.Pkg == nil {
		return fn.String()
	}
	at := fn.Prog.Fset.PositionFor(fn.Pos(), false)
	return fmt.Sprint(fn.Pkg.Pkg.Path(), " ", filepath.Base(at.Filename), ":", at.Offset)
}
