package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/aliaslint/aliaslint/internal/report/rewrite"
)

// version is the format that Write uses. Teams commit these files, so Read must
// go on accepting every version that was ever written.
const version = 1

type document struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

type entry struct {
	identity
	Count int `json:"count"`
}

// Read loads a baseline file.
func Read(path string) (Baseline, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Baseline{}, fmt.Errorf("cannot read the baseline: %w", err)
	}
	b, err := decode(data)
	if err != nil {
		return Baseline{}, fmt.Errorf("cannot use the baseline %s: %w", path, err)
	}
	return b, nil
}

// Write replaces the file at path with the baseline.
func (b Baseline) Write(path string) error {
	data, err := b.encode()
	if err == nil {
		err = rewrite.Replace(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot write the baseline: %w", err)
	}
	return nil
}

func (b Baseline) encode() ([]byte, error) {
	doc := document{Version: version, Findings: []entry{}}
	for id, count := range b.counts {
		doc.Findings = append(doc.Findings, entry{id, count})
	}
	slices.SortFunc(doc.Findings, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Code, b.Code))
	})
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(doc)
	return data.Bytes(), err
}

func decode(data []byte) (Baseline, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil {
		return Baseline{}, fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", lineAt(data, int64(len(data))))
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
	counts := map[identity]int{}
	for i, e := range doc.Findings {
		if e.File == "" || e.Rule == "" || e.Check == "" || e.Count < 1 {
			return Baseline{}, fmt.Errorf("entry %d needs a file, a rule, a check and a count of at least 1", i+1)
		}
		if e.Count > math.MaxInt-counts[e.identity] {
			return Baseline{}, fmt.Errorf("the count of entry %d is too large", i+1)
		}
		counts[e.identity] += e.Count
	}
	return Baseline{counts}, nil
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
