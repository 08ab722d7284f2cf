//go:build !unix

package rewrite

import "io/fs"

// giveOwnerOf leaves a new file with the rights that its folder passes on.
func giveOwnerOf(fs.FileInfo, string) error { return nil }
