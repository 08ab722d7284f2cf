//go:build unix

package rewrite

import (
	"io/fs"
	"os"
	"syscall"
)

func giveOwnerOf(original fs.FileInfo, path string) error {
	current, err := os.Stat(path)
	if err != nil {
		return err
	}
	want, got := original.Sys().(*syscall.Stat_t), current.Sys().(*syscall.Stat_t)
	if got.Uid == want.Uid && got.Gid == want.Gid {
		return nil // some file systems refuse even a chown that changes nothing
	}
	return os.Chown(path, int(want.Uid), int(want.Gid))
}
