package summary

import (
	"bytes"
	"encoding/gob"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
)

// A wirePackage is a Package with its chains moved to a table. Left in the
// summaries, each hop would be written again for every caller above it.
type wirePackage struct {
	Funcs        []Func
	Implementers []Implementer
	Table        trace.Table
	Refs         []trace.Ref // in the order in which replaceChains meets the chains
}

// GobEncode implements gob.GobEncoder.
func (p *Package) GobEncode() ([]byte, error) {
	wire := wirePackage{Implementers: p.Implementers}
	wire.Funcs = replaceChains(p.Funcs, func(chain *trace.Chain) *trace.Chain {
		wire.Refs = append(wire.Refs, wire.Table.Add(chain))
		return nil
	})
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(wire)
	return encoded.Bytes(), err
}

// GobDecode implements gob.GobDecoder.
func (p *Package) GobDecode(encoded []byte) error {
	var wire wirePackage
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&wire); err != nil {
		return err
	}
	chains, refs := wire.Table.Chains(), wire.Refs
	p.Implementers = wire.Implementers
	p.Funcs = replaceChains(wire.Funcs, func(*trace.Chain) *trace.Chain {
		chain := chains[refs[0]]
		refs = refs[1:]
		return chain
	})
	return nil
}

// replaceChains works on copies, since other packages may be reading the summaries.
func replaceChains(funcs []Func, replace func(*trace.Chain) *trace.Chain) []Func {
	funcs = slices.Clone(funcs)
	for i := range funcs {
		funcs[i].Summary = funcs[i].Summary.withChains(replace)
	}
	return funcs
}

func (s *Summary) withChains(replace func(*trace.Chain) *trace.Chain) *Summary {
	if s == nil {
		return nil
	}
	out := *s
	out.Roots, out.Events = slices.Clone(s.Roots), slices.Clone(s.Events)
	for i, root := range s.Roots {
		out.Roots[i].Origin = replace(root.Origin)
		out.Roots[i].Func = root.Func.withChains(replace)
	}
	for i, event := range s.Events {
		out.Events[i].Chain = replace(event.Chain)
	}
	return &out
}
