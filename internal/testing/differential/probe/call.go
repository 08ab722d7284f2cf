package probe

// Call calls back from another package, as a retry helper does when the first try works.
func Call(callback func() error) error { return callback() }
