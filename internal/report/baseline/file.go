package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/aliaslint/aliaslint/internal/report/rewrite"
	"github.com/aliaslint/aliaslint/internal/report/source"
)

// version is the format that Write uses. Teams commit these files, so Read must
// go on accepting every version that was ever written.
const version = 2

type document struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

// A File is where a baseline is kept.
type File struct {
	Path           string
	Root           string // entries name files from it
	VersionOneRoot string // or from this, in version 1
}

// Read loads the baseline.
func (f File) Read() (Baseline, error) {
	data, err := os.ReadFile(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return Baseline{}, fmt.Errorf("cannot read the baseline: %w; -write-baseline makes one", err)
	}
	if err != nil {
		return Baseline{}, fmt.Errorf("cannot read the baseline: %w", err)
	}
	b, err := f.decode(data)
	if err != nil {
		return Baseline{}, fmt.Errorf("cannot use the baseline %s: %w", f.Path, err)
	}
	return b, nil
}

// ReadToReplace is Read for a file that may be missing or empty. It fails if
// writing would destroy anything but a baseline.
func (f File) ReadToReplace() (Baseline, error) {
	info, err := os.Stat(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Baseline{}, nil
	case err == nil && !info.Mode().IsRegular():
		return Baseline{}, fmt.Errorf("cannot write the baseline: %s is not a plain file", f.Path)
	case err == nil && info.Size() == 0:
		return Baseline{}, nil
	}
	data, err := os.ReadFile(f.Path)
	if err != nil {
		return Baseline{}, fmt.Errorf("cannot read the baseline: %w", err)
	}
	b, err := f.decode(data)
	if err != nil {
		return Baseline{}, fmt.Errorf("%s is not a baseline that can be read, so it is not overwritten: %w", f.Path, err)
	}
	return b, nil
}

// Write replaces the file with the baseline.
func (f File) Write(b Baseline) error {
	data, err := f.encode(b)
	if err == nil {
		err = rewrite.Replace(f.Path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot write the baseline %s: %w", f.Path, err)
	}
	return nil
}

func (f File) encode(b Baseline) ([]byte, error) {
	doc := document{Version: version, Findings: append([]entry{}, b.entries...)}
	for i, e := range doc.Findings {
		doc.Findings[i].File = source.Relative(f.Root, e.File)
	}
	slices.SortFunc(doc.Findings, compareEntries) // the order must not depend on the system's separator
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(doc)
	return data.Bytes(), err
}

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|={7}|>{7}|\|{7})`)

func (f File) decode(data []byte) (Baseline, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil {
		return Baseline{}, fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", lineAt(data, int64(len(data))))
	}
	if len(data) == 0 {
		return Baseline{}, errors.New("it is empty; write it with -write-baseline")
	}
	if at := conflictMarker.FindIndex(data); at != nil {
		return Baseline{}, fmt.Errorf("line %d has a merge-conflict marker; resolve the conflict, or take one side whole and run -write-baseline", lineAt(data, int64(at[0])))
	}
	if err := checkVersion(data); err != nil {
		return Baseline{}, err
	}
	var doc document
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&doc); err != nil {
		return Baseline{}, explain(data, err)
	}
	if doc.Findings == nil {
		return Baseline{}, errors.New(`it has no "findings" list`)
	}
	root, total := f.Root, 0
	if doc.Version == 1 {
		root = f.VersionOneRoot
	}
	for i, e := range doc.Findings {
		if e.File == "" || e.Rule == "" || e.Check == "" || e.Count < 1 {
			return Baseline{}, fmt.Errorf("entry %d needs a file, a rule, a check and a count of at least 1", i+1)
		}
		if e.Count > math.MaxInt-total {
			return Baseline{}, fmt.Errorf("the count of entry %d is too large", i+1)
		}
		total += e.Count
		slices.Sort(e.Writes)
		doc.Findings[i].File, doc.Findings[i].Writes = source.Absolute(root, e.File), slices.Compact(e.Writes)
	}
	return newBaseline(doc.Findings), nil
}

// checkVersion comes first, so that a later format is not taken for damage.
func checkVersion(data []byte) error {
	var header struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return explain(data, err)
	}
	switch {
	case header.Version < 1:
		return errors.New(`it has no valid "version"; write it with -write-baseline`)
	case header.Version > version:
		return fmt.Errorf("it has format version %d, and this aliaslint reads up to version %d; update aliaslint", header.Version, version)
	}
	return nil
}

// explain words a decoding error for someone who has the file open.
func explain(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid JSON: %w", lineAt(data, syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: unexpected %s for %s", lineAt(data, mismatch.Offset), mismatch.Value, cmp.Or(mismatch.Field, "the whole file"))
	}
	return fmt.Errorf("-write-baseline did not write this: %w", err)
}

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}
