// Package server simulates an API server that holds one custom resource with a
// status subresource, and works out from the requests alone which changes were lost.
package server

import (
	"errors"
	"maps"
	"strings"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

// A Part is a set of the sections of an object.
type Part uint8

// The parts.
const (
	Metadata Part = 1 << iota
	Spec
	Status
)

// A Field is a place for one value. In its path, "[]" stands for the element of a list.
type Field struct {
	Part Part
	Path string
}

// unit returns what a merge patch sends as a whole.
func (f Field) unit() Field {
	f.Path, _, _ = strings.Cut(f.Path, "[]")
	return f
}

// An Object is an API object at one moment.
type Object struct {
	Values  map[Field]probe.Value
	Version int
	Lineage Lineage
}

// A Request is a call of the client.
type Request struct {
	At     probe.Stack
	Stores Part // none for a Get
	Target Object
	Base   *Base // of a patch
	number int
}

// A Base is what a patch compares its target with.
type Base struct {
	Object
	IsTarget bool
	// Shared holds the fields in which a write to the target shows in the base.
	Shared map[Field]bool
}

// sent returns the values that the request carries and the server takes.
func (r Request) sent() map[Field]probe.Value {
	differs := map[Field]bool{}
	for field, value := range r.Target.Values {
		if r.Base == nil || r.Base.Values[field] != value {
			differs[field.unit()] = true
		}
	}
	sent := maps.Clone(r.Target.Values)
	maps.DeleteFunc(sent, func(field Field, _ probe.Value) bool { return !r.covers(field) || !differs[field.unit()] })
	return sent
}

func (r Request) covers(field Field) bool { return r.Stores&field.Part != 0 }

// sendsVersion holds for a patch too, if the version is in the diff.
func (r Request) sendsVersion() bool {
	return r.Stores != 0 && (r.Base == nil || r.Base.Version != r.Target.Version)
}

// ErrConflict is the answer to a request for an outdated version.
var ErrConflict = errors.New("the object has been modified")

// A Server serves one run of a program.
type Server struct {
	values  map[Field]probe.Value
	version int
	witness *witness
	contest *contest // nil if the program is the only writer
}

// Stored returns the object as it is now.
func (s *Server) Stored() Object { return Object{Values: maps.Clone(s.values), Version: s.version} }

// Serve returns the reply that overwrites the request's target.
func (s *Server) Serve(r Request) (Object, error) {
	if s.contest != nil {
		return s.contest.serve(s, r)
	}
	return s.apply(r)
}

func (s *Server) apply(r Request) (Object, error) {
	if r.sendsVersion() && r.Target.Version != s.version {
		return Object{}, ErrConflict
	}
	sent := r.sent()
	for field, value := range sent {
		if s.values[field] != value {
			s.values[field] = value
			s.version++
		}
	}
	reply := s.Stored()
	reply.Lineage = s.witness.watch(r, sent, reply)
	return reply, nil
}
