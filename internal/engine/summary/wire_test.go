package summary

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"reflect"
	"testing"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
)

// callChain returns depth functions, each of which calls the one before and hands out one closure.
func callChain(depth int) []Func {
	var funcs []Func
	var chain *trace.Chain
	closure := &Summary{Params: 1}
	for i := range depth {
		name := fmt.Sprintf("f%03d", i)
		chain = &trace.Chain{Hop: &trace.Hop{Position: trace.Position{File: "a.go", Line: i + 1}, Function: name}, Next: chain}
		funcs = append(funcs, Func{Name: name, Summary: &Summary{
			Roots: []Root{{Closure: 1}}, Events: []Event{{Way: 1}}, ways: []*trace.Chain{chain}, closures: []*Summary{closure},
		}})
	}
	return append(funcs, Func{Name: "idle", Summary: &Summary{}}, Func{Name: "unknown"})
}

func encodeFact(t *testing.T, fact *Methods) *bytes.Buffer {
	t.Helper()
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(fact); err != nil {
		t.Fatal(err)
	}
	return &encoded
}

func TestFactSurvivesEachDriverThatPassesItOn(t *testing.T) {
	fact := &Methods{NewFuncs(callChain(5))}
	for range 2 {
		encoded := encodeFact(t, fact)
		fact = &Methods{}
		if err := gob.NewDecoder(encoded).Decode(fact); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(fact.Funcs.all(), callChain(5)) {
		t.Error("the decoded fact differs from the original")
	}
	first, _ := fact.Funcs.Lookup("f000")
	second, _ := fact.Funcs.Lookup("f001")
	if second.Summary.Way(1).Next != first.Summary.Way(1) || second.Summary.closures[0] != first.Summary.closures[0] {
		t.Error("a caller no longer shares its callee's way and closure")
	}
}

func TestFactGrowsInProportionToTheDepthOfCalls(t *testing.T) {
	shallow, deep := encodeFact(t, &Methods{NewFuncs(callChain(50))}).Len(), encodeFact(t, &Methods{NewFuncs(callChain(500))}).Len()
	if deep > 12*shallow {
		t.Errorf("ten times the depth takes %d bytes in place of %d", deep, shallow)
	}
}
