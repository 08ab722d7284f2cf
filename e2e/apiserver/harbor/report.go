package harbor

// A Report tells what only a controller's own process can see of a reconcile.
type Report struct {
	Error   string            // what Reconcile returned
	Patches []string          // the body of each PATCH request
	Cached  map[string]string // the data that the informer cache holds afterwards
}
