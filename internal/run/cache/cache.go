// Package cache keeps values on disk between runs. It never fails: a value that
// cannot be stored, or is damaged, is a miss.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"io"
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"
	store "honnef.co/go/tools/lintcmd/cache"
)

// A Key is the hash of everything that a value depends on, the program aside.
type Key [sha256.Size]byte

// A Cache may be shared by goroutines and by processes. A nil Cache holds nothing.
type Cache struct {
	disk    *store.DiskCache
	program []byte
}

// Open opens the folder that ALIASLINT_CACHE names, by default "aliaslint" in
// the user's cache directory. It returns nil if that is "off" or of no use.
func Open() *Cache {
	dir := os.Getenv("ALIASLINT_CACHE")
	switch dir {
	case "off":
		return nil
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "aliaslint")
	}
	program, err := hashProgram()
	if err != nil || os.MkdirAll(dir, 0o777) != nil {
		return nil
	}
	disk, err := store.Open(dir)
	if err != nil {
		return nil
	}
	return &Cache{disk: disk, program: program}
}

// Get returns the value that this program stored under key.
func Get[T any](c *Cache, key Key) (value T, ok bool) {
	if c == nil {
		return value, false
	}
	data, _, err := store.GetBytes(c.disk, c.id(key))
	ok = err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&value) == nil
	return value, ok
}

// Put stores a value that encoding/gob can encode.
func Put[T any](c *Cache, key Key, value T) {
	var data bytes.Buffer
	if c != nil && gob.NewEncoder(&data).Encode(value) == nil {
		_ = store.PutBytes(c.disk, c.id(key), data.Bytes()) // a full or read-only disk costs only time
	}
}

// Trim deletes the values that have not been used for five days. It looks once a day.
func (c *Cache) Trim() {
	if c != nil {
		c.disk.Trim()
	}
}

func (c *Cache) id(key Key) store.ActionID {
	return sha256.Sum256(append(key[:], c.program...))
}

func hashProgram() ([]byte, error) {
	name, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := xxhash.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}
