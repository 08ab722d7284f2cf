package writeback

import (
	"context"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func stepOfAnEndToEndSuite(ctx context.Context, t *testing.T, c client.Client, ferry *api.Ferry) {
	ferry.Status.Phase = "Docked"
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // excused writeback/test-read
		t.Fatal(err)
	}
	if ferry.Status.Phase != "Docked" {
		t.Fail()
	}
}
