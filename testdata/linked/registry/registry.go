// Package registry implements the harbormaster's interfaces, which does not import it.
package registry

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/listers"
	"fixtures/linked/harbormaster"
)

// Sharing hands out the cache's ferries.
type Sharing struct{ Lister listers.FerryNamespaceLister }

// Look returns the cached ferry.
func (s *Sharing) Look(name string) *api.Ferry {
	ferry, _ := s.Lister.Get(name)
	return ferry
}

// Copying hands out copies of what another register has.
type Copying struct{ harbormaster.Register }

// Look returns a copy.
func (c *Copying) Look(name string) *api.Ferry { return c.Register.Look(name).DeepCopy() }

// Get returns a copy too.
func (c *Copying) Get(name string) (*api.Ferry, error) { return c.Look(name), nil }

// List returns nothing.
func (*Copying) List(labels.Selector) ([]*api.Ferry, error) { return nil, nil }

// Counting is a clerk that has its methods from another.
type Counting struct{ harbormaster.Clerk }

// Server is a clerk that sends requests.
type Server struct{ Client client.Client }

// File stores all but the status.
func (s *Server) File(ctx context.Context, ferry *api.Ferry) error {
	return s.Client.Update(ctx, ferry)
}

// FileStatus stores the status.
func (s *Server) FileStatus(ctx context.Context, ferry *api.Ferry) error {
	return s.Client.Status().Update(ctx, ferry)
}
