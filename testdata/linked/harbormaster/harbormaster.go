// Package harbormaster calls through interfaces and functions that only main fills in.
package harbormaster

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"fixtures/api"
)

// A Register finds ferries.
type Register interface {
	Look(name string) *api.Ferry
}

// An ArchiveLister has the form of a lister, and may be something else.
type ArchiveLister interface {
	List(selector labels.Selector) ([]*api.Ferry, error)
	Get(name string) (*api.Ferry, error)
}

// A Clerk stores ferries.
type Clerk interface {
	File(ctx context.Context, ferry *api.Ferry) error
	FileStatus(ctx context.Context, ferry *api.Ferry) error
}

// An Office is wired in main. Its two registers get different types.
type Office struct {
	Live, Drafts Register
	Archive      ArchiveLister
	Clerk        Clerk
	OnArrival    func(*api.Ferry)
}

func (o *Office) resultOfASharingImplementation(name string) {
	o.Live.Look(name).Status.Phase = "Cleared" // want informercopy/cache-write
}

func (o *Office) resultOfACopyingImplementation(name string) {
	o.Drafts.Look(name).Status.Phase = "Cleared"
}

func (o *Office) listerThatCopies(name string) {
	ferry, _ := o.Archive.Get(name)
	ferry.Status.Phase = "Cleared"
}

func (o *Office) functionFromMain(name string) {
	o.OnArrival(o.Live.Look(name)) // want informercopy/cache-write
	o.OnArrival(o.Drafts.Look(name))
}

// limit: the callers of a helper are told apart where it calls its parameter itself.
func clearWith(register Register, name string) *api.Ferry { return register.Look(name) }

func (o *Office) interfaceHandedToAHelper(name string) {
	clearWith(o.Drafts, name).Status.Phase = "Cleared"
	clearWith(o.Live, name).Status.Phase = "Cleared" // want informercopy/cache-write
}

func (o *Office) replyBehindTwoInterfaces(ctx context.Context, ferry *api.Ferry) error {
	ferry.Status.Phase = "Cleared"
	if err := o.Clerk.File(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return o.Clerk.FileStatus(ctx, ferry)
}
