// Package cluster puts the simulated server behind client.Client. Programs do not
// import it, so the analysis knows their requests by the model alone.
package cluster

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/aliaslint/aliaslint/internal/testing/differential/api"
	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
	"github.com/aliaslint/aliaslint/internal/testing/differential/server"
)

// Observe hands a program the stored object, and returns what it loses.
func Observe(program func(context.Context, client.Client, *api.Ferry) error) probe.Outcome {
	return server.Observe(func(s *server.Server) error {
		return program(context.Background(), connection{s, server.Metadata | server.Spec}, decode(s.Stored()))
	})
}

// Contest is Observe, with further runs in which another writer gets in the way.
func Contest(program func(context.Context, client.Client, *api.Ferry) error) probe.Outcome {
	outcome := Observe(program)
	outcome.Runs = server.Contest(func(s *server.Server) (server.Object, error) {
		ferry := decode(s.Stored())
		err := program(context.Background(), connection{s, server.Metadata | server.Spec}, ferry)
		return encode(ferry), err
	})
	return outcome
}

type connection struct {
	server *server.Server
	stores server.Part
}

func (c connection) Status() client.SubResourceWriter { return connection{c.server, server.Status} }

func (c connection) Get(_ context.Context, _ client.ObjectKey, obj client.Object) error {
	return c.send(obj.(*api.Ferry), server.Request{})
}

func (c connection) Update(_ context.Context, obj client.Object) error {
	return c.send(obj.(*api.Ferry), server.Request{Stores: c.stores})
}

func (c connection) Patch(_ context.Context, obj client.Object, patch client.Patch) error {
	target, base := obj.(*api.Ferry), patch.Base().(*api.Ferry)
	return c.send(target, server.Request{
		Stores: c.stores,
		Base:   &server.Base{Object: encode(base), IsTarget: base == target, Shared: sharedFields(target, base)},
	})
}

// send overwrites the struct, and leaves its old maps, slices and pointers as they are.
func (c connection) send(target *api.Ferry, r server.Request) error {
	r.At, r.Target = probe.Here(), encode(target)
	reply, err := c.server.Serve(r)
	if err == nil {
		*target = *decode(reply)
	}
	return err
}
