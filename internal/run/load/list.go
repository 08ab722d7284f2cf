package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A listing is one package as "go list" prints it. Only these fields are asked
// for, which spares the go command from resolving embedded files and reading
// version control.
type listing struct {
	ImportPath   string // followed by " [p.test]" in a variant built for the tests of p
	Name         string
	Dir          string
	ForTest      string
	Match        []string
	DepOnly      bool
	Standard     bool
	Module       analysis.Module
	GoFiles      []string
	CgoFiles     []string
	HFiles       []string
	CgoCPPFLAGS  []string
	CgoCFLAGS    []string
	CgoPkgConfig []string
	Imports      []string
	ImportMap    map[string]string
	Error        struct{ Err string }
}

func goList(ctx context.Context, q Query) ([]*listing, error) {
	var fields []string
	for field := range reflect.TypeFor[listing]().Fields() {
		fields = append(fields, field.Name)
	}
	args := []string{"list", "-e", "-deps", "-pgo=off", "-test=" + strconv.FormatBool(q.Tests), "-json=" + strings.Join(fields, ",")}
	if q.Tags != "" { // an empty flag would override the tags in GOFLAGS
		args = append(args, "-tags="+q.Tags)
	}
	out, err := q.goCommand(ctx, append(append(args, "--"), q.Patterns...)...)
	if err != nil {
		return nil, err
	}
	var listings []*listing
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		l := new(listing)
		if err := decoder.Decode(l); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		listings = append(listings, l)
	}
	return listings, nil
}

func (l *listing) path() string {
	path, _, _ := strings.Cut(l.ImportPath, " [")
	return path
}

// isTestMain reports whether this is the generated program that runs a package's tests.
func (l *listing) isTestMain() bool {
	return l.Name == "main" && len(l.Match) == 0 && strings.HasSuffix(l.ImportPath, ".test")
}

// isUnmatchedPattern reports whether this entry only carries the reason why a
// pattern names no package.
func (l *listing) isUnmatchedPattern() bool {
	return !l.DepOnly && l.ForTest == "" && l.Error.Err != "" && l.Name == "" && len(l.GoFiles) == 0
}

// importIDs maps each import path, as the source spells it, to a listing's ImportPath.
func (l *listing) importIDs() map[string]string {
	ids := make(map[string]string, len(l.Imports))
	for _, id := range l.Imports {
		ids[id] = id
	}
	for spelling, id := range l.ImportMap {
		delete(ids, id)
		ids[spelling] = id
	}
	if l.usesCgo() {
		for _, path := range cgoImports(l.path()) {
			if _, ok := ids[path]; !ok {
				ids[path] = path
			}
		}
	}
	return ids
}

func (l *listing) usesCgo() bool { return len(l.CgoFiles) > 0 }
