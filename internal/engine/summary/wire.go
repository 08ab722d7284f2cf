package summary

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
)

// Funcs is a list of functions in a fact. It is decoded when it is first used:
// drivers hand on the facts of every type, and a package calls few of them.
type Funcs struct {
	encoded func() ([]byte, error)
	decoded func() []Func
}

// NewFuncs returns the list of the functions, which have distinct names.
func NewFuncs(funcs []Func) Funcs {
	funcs = slices.SortedFunc(slices.Values(funcs), func(a, b Func) int { return strings.Compare(a.Name, b.Name) })
	return Funcs{func() ([]byte, error) { return pack(funcs) }, func() []Func { return funcs }}
}

func (f Funcs) all() []Func {
	if f.decoded == nil {
		return nil
	}
	return f.decoded()
}

// GobEncode implements gob.GobEncoder.
func (f Funcs) GobEncode() ([]byte, error) { return f.encoded() }

// GobDecode implements gob.GobDecoder.
func (f *Funcs) GobDecode(data []byte) error {
	data = slices.Clone(data)
	*f = Funcs{func() ([]byte, error) { return data, nil }, sync.OnceValue(func() []Func { return unpack(data) })}
	return nil
}

// wire is Funcs with what its summaries share in tables. Left in place, gob would
// write each hop and each closure again for every summary that reaches it.
type wire struct {
	Funcs     []wireFunc
	Summaries []wireSummary // each after its closures
	Ways      trace.Table

	ids map[*Summary]int
}

type wireFunc struct {
	Name    string
	Returns directive.Sharing
	Summary int // an index plus one, or zero
}

type wireSummary struct {
	Summary  Summary
	Ways     []trace.Ref
	Closures []int
}

func pack(funcs []Func) ([]byte, error) {
	if len(funcs) == 0 {
		return nil, nil
	}
	w := wire{ids: map[*Summary]int{}}
	for _, fn := range funcs {
		w.Funcs = append(w.Funcs, wireFunc{fn.Name, fn.Returns, w.add(fn.Summary)})
	}
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(w)
	return encoded.Bytes(), err
}

func (w *wire) add(s *Summary) int {
	if id, ok := w.ids[s]; ok || s == nil {
		return id
	}
	packed := wireSummary{Summary: *s}
	for _, way := range s.ways {
		packed.Ways = append(packed.Ways, w.Ways.Add(way))
	}
	for _, closure := range s.closures {
		packed.Closures = append(packed.Closures, w.add(closure))
	}
	w.Summaries = append(w.Summaries, packed)
	w.ids[s] = len(w.Summaries)
	return w.ids[s]
}

// unpack panics on damaged data, which fails the function that needs the fact.
func unpack(data []byte) []Func {
	if len(data) == 0 {
		return nil
	}
	var w wire
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&w); err != nil {
		panic(fmt.Errorf("decoding a fact: %w", err))
	}
	chains, summaries := w.Ways.Chains(), []*Summary{nil}
	for _, packed := range w.Summaries {
		s := packed.Summary
		for _, way := range packed.Ways {
			s.ways = append(s.ways, chains[way])
		}
		for _, closure := range packed.Closures {
			s.closures = append(s.closures, summaries[closure])
		}
		summaries = append(summaries, &s)
	}
	funcs := make([]Func, len(w.Funcs))
	for i, fn := range w.Funcs {
		funcs[i] = Func{fn.Name, fn.Returns, summaries[fn.Summary]}
	}
	return funcs
}
