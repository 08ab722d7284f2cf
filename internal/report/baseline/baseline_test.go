package baseline

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// versionOne is a file as the first release wrote it. Never update it.
func versionOne(tb testing.TB) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// acceptedTwice is the finding of testdata/v1.json, on two lines of a new module.
func acceptedTwice(t *testing.T) (root string, findings []finding.Finding) {
	t.Helper()
	root = t.TempDir()
	file := filepath.Join(root, "ferry", "sync.go")
	if err := os.Mkdir(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	line := "\tferry.Labels[\"url\"]  = \"http://ø\" // a remark\r\n"
	if err := os.WriteFile(file, []byte("package ferry\r\n"+line+line), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, line := range []int{2, 3} {
		findings = append(findings, finding.Finding{
			Rule: "informercopy", Check: "cache-write", Function: "(*Controller).sync",
			Position: trace.Position{File: file, Line: line, Column: 2},
		})
	}
	return root, findings
}

func TestVersionOneStaysReadable(t *testing.T) {
	root, findings := acceptedTwice(t)
	file := versionOne(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]string{
		"as written":      file,
		"CRLF":            strings.ReplaceAll(file, "\n", "\r\n"),
		"byte-order mark": "\uFEFF" + file,
		"UTF-16":          utf16,
	} {
		b, err := File{VersionOneRoot: root}.decode([]byte(saved))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := b.Judge(findings); !got[0].Accepted || got[1].Accepted {
			t.Errorf("%s: got %+v, want only the first finding accepted", name, got)
		}
	}
}

func TestEachFindingTakesTheEntryThatFitsBest(t *testing.T) {
	writing := func(lists ...string) (findings []finding.Finding) {
		for _, list := range lists {
			var f finding.Finding
			for field := range strings.FieldsSeq(list) {
				f.Writes = append(f.Writes, finding.Write{Field: field})
			}
			findings = append(findings, f)
		}
		return findings
	}
	var got []bool
	for _, verdict := range Of(writing("A B C", "A B", "D")).Judge(writing("D E", "A", "A C", "D")) {
		got = append(got, verdict.Accepted)
	}
	if want := []bool{false, true, true, true}; !slices.Equal(got, want) {
		t.Errorf("accepted: %v, want %v", got, want)
	}
}

func TestFingerprintsAreStableAndDistinct(t *testing.T) {
	const hash = "ac9a193b008cd04458dafa42ef09bed7"
	if got := Fingerprints(acceptedTwice(t)); got[0] != hash+":1" || got[1] != hash+":2" {
		t.Errorf("got %q; a changed fingerprint reopens every user's alerts", got)
	}
}

var damaged = map[string]string{
	"":                                   "it is empty",
	"{\n<<<<<<< HEAD\n":                  "line 2 has a merge-conflict marker",
	`{"version": 1, "findings": []} {}`:  "not valid JSON",
	`null`:                               `no valid "version"`,
	`[]`:                                 "unexpected array for the whole file",
	`{"findings": []}`:                   `no valid "version"`,
	`{"version": 3, "entries": {}}`:      "format version 3",
	`{"version": 1}`:                     `no "findings" list`,
	`{"version": 1, "findings": [{}]}`:   "entry 1 needs",
	`{"version": 1, "findings": "none"}`: "unexpected string for findings",
	`{"version": 1, "errors": []}`:       `unknown field "errors"`,
	"{\"version\": 1,\n\"\xf8\": 0}":     "line 2 is not UTF-8",
}

func TestDamageIsAnError(t *testing.T) {
	for data, want := range damaged {
		if _, err := (File{}).decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q fails with %v, want %q", data, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(versionOne(f)))
	for data := range damaged {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file := File{Root: "/m", VersionOneRoot: "/m"}
		read, err := file.decode(data)
		if err != nil {
			return
		}
		written, err := file.encode(read)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := file.decode(written); err != nil || !reflect.DeepEqual(read, again) {
			t.Errorf("%q was written as %q, which reads as %v, %v", data, written, again, err)
		}
	})
}
