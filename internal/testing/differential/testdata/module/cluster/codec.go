package cluster

import (
	"strconv"

	"github.com/aliaslint/aliaslint/internal/testing/differential/api"
	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
	"github.com/aliaslint/aliaslint/internal/testing/differential/server"
)

// A slot is the memory of one field.
type slot struct {
	get func() string
	set func(string)
}

func slotsOf(f *api.Ferry) map[server.Field]slot {
	slots := map[server.Field]slot{}
	variable := func(part server.Part, path string, p *string) {
		slots[server.Field{Part: part, Path: path}] = slot{func() string { return *p }, func(v string) { *p = v }}
	}
	entries := func(part server.Part, path string, m map[string]string) {
		for _, key := range []string{"a", "b"} {
			slots[server.Field{Part: part, Path: path + "." + key}] = slot{func() string { return m[key] }, func(v string) { m[key] = v }}
		}
	}
	section := func(part server.Part, path string, s *api.Section) {
		variable(part, path+".Route", &s.Route)
		variable(part, path+".Captain", s.Captain)
		entries(part, path+".Cargo", s.Cargo)
		variable(part, path+".Stops[].Port", &s.Stops[0].Port)
		variable(part, path+".Stops[].Pier", &s.Stops[0].Pier)
	}
	entries(server.Metadata, "Labels", f.Labels)
	section(server.Spec, "Spec", &f.Spec)
	section(server.Status, "Status", &f.Status)
	return slots
}

// encode takes the empty struct that a first Get is given for an object without values.
func encode(f *api.Ferry) server.Object {
	o := server.Object{Values: map[server.Field]probe.Value{}, Lineage: f.Lineage}
	if f.ResourceVersion == "" {
		return o
	}
	version, err := strconv.Atoi(f.ResourceVersion)
	if err != nil {
		panic(err)
	}
	o.Version = version
	for field, s := range slotsOf(f) {
		o.Values[field] = probe.Value(s.get())
	}
	return o
}

func decode(o server.Object) *api.Ferry {
	section := func() api.Section {
		return api.Section{Captain: new(string), Cargo: map[string]string{}, Stops: make([]api.Stop, 1)}
	}
	f := &api.Ferry{Spec: section(), Status: section(), Lineage: o.Lineage}
	f.ResourceVersion, f.Labels = strconv.Itoa(o.Version), map[string]string{}
	for field, s := range slotsOf(f) {
		s.set(string(o.Values[field]))
	}
	return f
}

// sharedFields tries out which writes to one object show in the other.
func sharedFields(a, b *api.Ferry) map[server.Field]bool {
	const trace = "trace"
	shared, others := map[server.Field]bool{}, slotsOf(b)
	for field, s := range slotsOf(a) {
		value := s.get()
		s.set(trace)
		shared[field] = others[field].get() == trace
		s.set(value)
	}
	return shared
}
