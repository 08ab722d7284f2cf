// Package retry stands in for the package of the same path.
package retry

type Backoff struct{ Steps int }

var DefaultRetry = Backoff{Steps: 3}

// RetryOnConflict tries again after any error, since the simulated server has no other than a conflict.
func RetryOnConflict(backoff Backoff, attempt func() error) (err error) {
	for range backoff.Steps {
		if err = attempt(); err == nil {
			break
		}
	}
	return err
}
