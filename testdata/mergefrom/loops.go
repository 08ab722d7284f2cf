package mergefrom

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func baseFromThePreviousRound(ctx context.Context, c client.Client, template *api.Ferry, piers []string) error {
	var previous *api.Ferry
	for _, pier := range piers {
		ferry := template.DeepCopy()
		ferry.Labels["pier"] = pier
		if previous != nil {
			if err := c.Patch(ctx, ferry, client.MergeFrom(previous)); err != nil {
				return err
			}
		}
		previous = ferry
	}
	return nil
}

func baseFromTheSameRound(ctx context.Context, c client.Client, template *api.Ferry, piers []string) error {
	for _, pier := range piers {
		ferry := template.DeepCopy()
		patch := client.MergeFrom(ferry)
		ferry.Labels["pier"] = pier
		if err := c.Patch(ctx, ferry, patch); err != nil { // want mergefrom/same-base
			return err
		}
	}
	return nil
}
