package model_test

import (
	"slices"
	"testing"

	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/testing/declared"
)

// otherVersions are the entries for older releases of the libraries. In the
// ones that testdata/go.mod requires, they are aliases or gone.
var otherVersions = []string{
	"k8s.io/client-go/tools/cache.FIFO.AddIfNotPresent",
	"k8s.io/client-go/util/workqueue.DelayingInterface.AddAfter",
	"k8s.io/client-go/util/workqueue.Interface.Add",
	"k8s.io/client-go/util/workqueue.Interface.Get",
	"k8s.io/client-go/util/workqueue.RateLimitingInterface.AddRateLimited",
	"k8s.io/client-go/util/workqueue.Type.Add",
	"k8s.io/client-go/util/workqueue.Type.Get",
	"sigs.k8s.io/controller-runtime/pkg/client.IndexerFunc",
	"sigs.k8s.io/controller-runtime/pkg/client.StatusWriter.Patch",
	"sigs.k8s.io/controller-runtime/pkg/client.StatusWriter.Update",
	"sigs.k8s.io/controller-runtime/pkg/event.CreateEvent",
	"sigs.k8s.io/controller-runtime/pkg/event.DeleteEvent",
	"sigs.k8s.io/controller-runtime/pkg/event.UpdateEvent",
	"sigs.k8s.io/controller-runtime/pkg/handler.MapFunc",
	"sigs.k8s.io/controller-runtime/pkg/handler.MapObject",
}

// TestEntriesResolve looks up each entry for the Kubernetes libraries and the
// standard library in the real package. e2e/libraries does so for the rest.
func TestEntriesResolve(t *testing.T) {
	var entries, paths []string
	for _, entry := range model.Entries() {
		if path, _ := declared.Split(entry); model.IsCore(path) {
			entries, paths = append(entries, entry), append(paths, path)
		}
	}
	declared.Check(t, "../../testdata", slices.Compact(paths), entries, otherVersions)
}
