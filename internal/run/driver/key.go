package driver

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/run/cache"
)

// computeKeys gives each unit a key that covers the settings, its own files and
// the keys of its imports, and not where any of them lie.
func (r *run) computeKeys(ctx context.Context, tags string) error {
	if err := r.hashFiles(ctx); err != nil {
		return err
	}
	settings := hashOf(func(w io.Writer) {
		fmt.Fprintf(w, "%q %q\n", r.toolchain, tags)
		r.describe(w, r.suite.summarising)
	})
	for _, u := range r.units {
		u.key = hashOf(func(w io.Writer) {
			fmt.Fprintf(w, "%x %q %q %q %q %q\n", settings, u.Path, u.Problem, u.Module.Path, u.Module.Version, u.Module.GoVersion)
			for _, path := range slices.Concat(u.Files, u.Headers) {
				name := u.NameOf(path)
				fmt.Fprintf(w, "file %q %x\n", name, u.digests[name])
			}
			for i, imported := range u.imports {
				fmt.Fprintf(w, "import %q %x\n", u.Imports[i].Spelling, imported.key)
			}
		})
	}
	return nil
}

func (r *run) describe(w io.Writer, analyzers []*analysis.Analyzer) {
	for _, a := range analyzers {
		fmt.Fprintf(w, "analyzer %s %t\n", a.Name, slices.Contains(r.suite.reporting, a))
		a.Flags.VisitAll(func(f *flag.Flag) { fmt.Fprintf(w, "flag %s %q\n", f.Name, f.Value) })
	}
}

// outcomeKey covers the rules for a named package alone, so that another choice
// of them still finds the summaries of the dependencies.
func (r *run) outcomeKey(u *unit) cache.Key {
	return hashOf(func(w io.Writer) {
		fmt.Fprintf(w, "outcome %x %t %t\n", u.key, u.reports, u.link.Follows)
		if u.reports {
			r.describe(w, r.suite.all)
		}
	})
}

func (us units) bundleKey() cache.Key {
	keys := make([]string, len(us))
	for i, u := range us {
		keys[i] = string(u.key[:])
	}
	slices.Sort(keys) // the order of units changes with the user's imports
	return hashOf(func(w io.Writer) { fmt.Fprintf(w, "bundle %x", keys) })
}

// hashFiles passes over a file that cannot be read. Loading it reports the error.
func (r *run) hashFiles(ctx context.Context) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, u := range r.units {
		u.digests = map[string]digest{}
		group.Go(func() error {
			for _, path := range slices.Concat(u.Files, u.Headers) {
				if err := ctx.Err(); err != nil {
					return err
				}
				if content, err := os.ReadFile(path); err == nil {
					u.digests[u.NameOf(path)] = u.digestOf(content)
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// digestOf is SHA-256 for a file that may get an edit. Third-party code is most of what a
// run reads, and a checksum tells its versions apart at a twentieth of the cost.
func (u *unit) digestOf(content []byte) (sum digest) {
	if u.Named || u.IsLocal() {
		return sha256.Sum256(content)
	}
	binary.BigEndian.PutUint64(sum[:], xxhash.Sum64(content))
	return sum
}

func hashOf(write func(io.Writer)) cache.Key {
	hash := sha256.New()
	write(hash)
	return cache.Key(hash.Sum(nil))
}
