// Package gate needs the default that package admission stores.
package gate

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	_ "fixtures/fixes/scenes/relied/admission" // one program runs both
)

func seats(ctx context.Context, c client.Client) (seats int32, err error) {
	var fleet api.FerryList
	err = c.List(ctx, &fleet)
	for _, ferry := range fleet.Items {
		seats += ferry.Spec.Capacity
	}
	return seats, err
}
