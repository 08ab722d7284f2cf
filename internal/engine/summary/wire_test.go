package summary

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"reflect"
	"testing"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
)

// callChain returns the fact of depth functions, each of which calls the one before.
func callChain(depth int) *Package {
	fact := &Package{Implementers: []Implementer{{Name: "T", Methods: []uint32{7}}}}
	var chain *trace.Chain
	for i := range depth {
		name := fmt.Sprintf("f%03d", i)
		chain = &trace.Chain{Position: trace.Position{File: "a.go", Line: i + 1}, Function: name, Next: chain}
		closure := &Summary{Events: []Event{{Chain: chain.Next}}}
		fact.Funcs = append(fact.Funcs, Func{Name: name, Summary: &Summary{
			Roots:  []Root{{}, {Origin: chain.Last(), Func: closure}},
			Events: []Event{{Chain: chain}},
		}})
	}
	fact.Funcs = append(fact.Funcs, Func{Name: "idle", Summary: &Summary{}}, Func{Name: "unknown"})
	return fact
}

func encodeFact(t *testing.T, fact *Package) *bytes.Buffer {
	t.Helper()
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(fact); err != nil {
		t.Fatal(err)
	}
	return &encoded
}

func TestFactSurvivesEncoding(t *testing.T) {
	fact, decoded := callChain(5), &Package{}
	if err := gob.NewDecoder(encodeFact(t, fact)).Decode(decoded); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(decoded, callChain(5)) {
		t.Error("the decoded fact differs from the original")
	}
	if !reflect.DeepEqual(fact, callChain(5)) {
		t.Error("encoding changed the original")
	}
}

func TestFactGrowsInProportionToTheDepthOfCalls(t *testing.T) {
	shallow, deep := encodeFact(t, callChain(50)).Len(), encodeFact(t, callChain(500)).Len()
	if deep > 12*shallow {
		t.Errorf("ten times the depth takes %d bytes in place of %d", deep, shallow)
	}
}
