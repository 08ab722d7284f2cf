package rewrite

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

const ownerMayWrite = 0o200

// Replace writes a file atomically. An existing file keeps its mode and its
// owner, and a symbolic link to it stays a link. A read-only one is an error.
func Replace(path string, content []byte) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return atomicwriter.WriteFile(path, content, 0o644)
	}
	if err != nil {
		return err
	}
	// A rename asks only for the folder's permission, and root needs none.
	if info.Mode()&ownerMayWrite == 0 {
		return errors.New("the file is read-only")
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	// The new file gets its owner before it takes the old one's place.
	staged := filepath.Join(filepath.Dir(target), "."+rand.Text())
	defer os.Remove(staged)
	if err := atomicwriter.WriteFile(staged, content, info.Mode()); err != nil {
		return err
	}
	if err := giveOwnerOf(info, staged); err != nil {
		return fmt.Errorf("the file would lose its owner or group: %w", errors.Unwrap(err))
	}
	return os.Rename(staged, target)
}
