package main

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// A rival is another writer, who changes the ferry between the controller's read and its first save.
type rival struct {
	next    http.RoundTripper
	hasCome bool
}

func (r *rival) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method != http.MethodGet && strings.Contains(req.URL.Path, "/ferries/") && !r.hasCome {
		r.hasCome = true
		if err := r.interfere(req); err != nil {
			return nil, err
		}
	}
	return r.next.RoundTrip(req)
}

func (r *rival) interfere(save *http.Request) error {
	ferry := *save.URL
	ferry.Path = strings.TrimSuffix(ferry.Path, "/status")
	patch := fmt.Sprintf(`{"metadata":{"finalizers":[%q]},"spec":{"route":%q}}`, harbor.RivalFinalizer, harbor.RivalRoute)
	req, err := http.NewRequestWithContext(save.Context(), http.MethodPatch, ferry.String(), strings.NewReader(patch))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/merge-patch+json")
	reply, err := r.next.RoundTrip(req)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return fmt.Errorf("the rival's patch got %s", reply.Status)
	}
	return nil
}
