package drivers

import (
	"context"
	"io"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/aymanbagabas/go-udiff"
	"github.com/sourcegraph/jsonrpc2"
)

// The parts of the Language Server Protocol that the tests use.
type (
	object = map[string]any // JSON to send

	position struct {
		Line      int `json:"line"`
		Character int `json:"character"` // in UTF-16 code units
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	diagnostic struct {
		Range   span   `json:"range"`
		Source  string `json:"source"`
		Code    string `json:"code"`
		Message string `json:"message"`
		Related []struct {
			Location struct {
				URI   string `json:"uri"`
				Range span   `json:"range"`
			} `json:"location"`
			Message string `json:"message"`
		} `json:"relatedInformation"`
	}
	textEdit struct {
		Range   span
		NewText string
	}
)

// offset finds a position in text.
func (p position) offset(text string) int {
	lines := strings.SplitAfter(text, "\n")
	before := utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])
	return len(strings.Join(lines[:p.Line], "")) + len(string(before))
}

func fileURI(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

// An editor is a session with aliasgopls.
type editor struct {
	t    *testing.T
	conn *jsonrpc2.Conn
}

func startEditor(t *testing.T, dir string) editor {
	t.Helper()
	server := exec.CommandContext(t.Context(), aliasgopls.path(t))
	server.Dir = dir
	stdin, err := server.StdinPipe()
	check(t, err)
	stdout, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // killed by the test's context

	stream := jsonrpc2.NewBufferedStream(struct {
		io.Reader
		io.WriteCloser
	}{stdout, stdin}, jsonrpc2.VSCodeObjectCodec{})
	agree := func(context.Context, *jsonrpc2.Conn, *jsonrpc2.Request) (any, error) { return nil, nil }
	e := editor{t, jsonrpc2.NewConn(t.Context(), stream, jsonrpc2.HandlerWithError(agree))}
	check(t, e.conn.Call(t.Context(), "initialize", object{
		"rootUri":               fileURI(dir),
		"capabilities":          object{"textDocument": object{"publishDiagnostics": object{"relatedInformation": true}}},
		"initializationOptions": object{"pullDiagnostics": true, "staticcheck": false},
	}, nil))
	check(t, e.conn.Notify(t.Context(), "initialized", object{}))
	return e
}

func (e editor) open(path, text string) {
	check(e.t, e.conn.Notify(e.t.Context(), "textDocument/didOpen", object{
		"textDocument": object{"uri": fileURI(path), "languageId": "go", "version": 1, "text": text},
	}))
}

// change replaces the text of an open file, without saving it.
func (e editor) change(path string, version int, text string) {
	check(e.t, e.conn.Notify(e.t.Context(), "textDocument/didChange", object{
		"textDocument":   object{"uri": fileURI(path), "version": version},
		"contentChanges": []object{{"text": text}},
	}))
}

// diagnostics returns those of a file that come from the given analyzers.
func (e editor) diagnostics(path string, sources ...string) []diagnostic {
	var report struct{ Items []diagnostic }
	check(e.t, e.conn.Call(e.t.Context(), "textDocument/diagnostic", object{"textDocument": object{"uri": fileURI(path)}}, &report))
	return slices.DeleteFunc(report.Items, func(d diagnostic) bool { return !slices.Contains(sources, d.Source) })
}

// quickFix returns text with the diagnostic's one quick fix applied. Gopls offers
// fixes only for diagnostics that it has also pushed, so this waits for that.
func (e editor) quickFix(path, text string, d diagnostic) string {
	var actions []struct {
		Edit struct{ DocumentChanges []struct{ Edits []textEdit } }
	}
	for deadline := time.Now().Add(5 * time.Minute); len(actions) == 0 && time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		check(e.t, e.conn.Call(e.t.Context(), "textDocument/codeAction", object{
			"textDocument": object{"uri": fileURI(path)},
			"range":        d.Range,
			"context":      object{"diagnostics": []diagnostic{d}, "only": []string{"quickfix"}},
		}, &actions))
	}
	if len(actions) != 1 {
		e.t.Fatalf("got the quick fixes %+v, want one", actions)
	}
	var edits []udiff.Edit
	for _, change := range actions[0].Edit.DocumentChanges {
		for _, edit := range change.Edits {
			edits = append(edits, udiff.Edit{Start: edit.Range.Start.offset(text), End: edit.Range.End.offset(text), New: edit.NewText})
		}
	}
	fixed, err := udiff.Apply(text, edits)
	check(e.t, err)
	return fixed
}
