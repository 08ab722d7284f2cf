package output

import (
	"io"
	"math"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/report/baseline"
	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

const sourceRoot = "%SRCROOT%"

// SARIF writes the report as a SARIF 2.1.0 log.
func SARIF(w io.Writer, r Report) error {
	s := sarifWriter{report: r, lineHashes: map[string][]string{}}
	run := sarifRun{
		Tool:        sarifTool{sarifDriver{Name: "aliaslint", Version: r.Version, Rules: s.rules()}},
		Invocations: []sarifInvocation{s.invocation()},
		Bases:       map[string]sarifArtifact{sourceRoot: {URI: strings.TrimSuffix(fileURI(r.Dir), "/") + "/"}},
		ColumnKind:  "utf16CodeUnits",
		Results:     []sarifResult{}, // no list at all would mean that the run failed
	}
	for i, fingerprint := range baseline.Fingerprints(r.Root, r.Findings) {
		run.Results = append(run.Results, s.result(r.Findings[i], fingerprint))
	}
	return indentedJSON(w).Encode(sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

type sarifWriter struct {
	report     Report
	files      source.Files
	lineHashes map[string][]string // by file
}

func (s *sarifWriter) rules() []sarifRule {
	rules := make([]sarifRule, len(s.report.Rules))
	for i, r := range s.report.Rules {
		summary := sarifMessage{Text: r.Summary()}
		rules[i] = sarifRule{
			ID:               r.Name,
			ShortDescription: summary,
			FullDescription:  summary,
			Help:             sarifMessage{Text: r.Manual, Markdown: r.Manual},
		}
	}
	return rules
}

func (s *sarifWriter) invocation() sarifInvocation {
	invocation := sarifInvocation{ExecutionSuccessful: len(s.report.Failures) == 0}
	for _, failure := range s.report.Failures {
		invocation.Notifications = append(invocation.Notifications,
			sarifNotification{Level: "error", Message: literal(failure.Package + ": " + failure.Message)})
	}
	return invocation
}

func (s *sarifWriter) result(f finding.Finding, fingerprint string) sarifResult {
	result := sarifResult{
		RuleID:              f.Rule,
		Level:               "error",
		Message:             literal(f.Message + "\nfix: " + f.Fix.Labelled()),
		Locations:           []sarifLocation{{Physical: s.location(f.Position)}},
		PartialFingerprints: map[string]string{"aliaslint/v1": fingerprint},
		Properties:          sarifProperties{Check: f.Check},
	}
	if hash := s.lineHash(f.Position); hash != "" {
		result.PartialFingerprints["primaryLocationLineHash"] = hash
	}
	if f.EndColumn > f.Column {
		result.Locations[0].Physical.Region = s.region(f.Position, trace.Position{File: f.File, Line: f.Line, Column: f.EndColumn})
	}
	if len(f.Trace) > 0 {
		result.CodeFlows = []sarifCodeFlow{s.codeFlow(f.Trace)}
	}
	if len(f.Fix.Edits) > 0 {
		result.Fixes = []sarifFix{s.fix(f)}
	}
	return result
}

func (s *sarifWriter) codeFlow(steps []trace.Step) sarifCodeFlow {
	var flow sarifThreadFlow
	for _, step := range steps {
		flow.Locations = append(flow.Locations,
			sarifFlowStep{sarifLocation{Physical: s.location(step.Position), Message: literal(step.Note)}})
	}
	return sarifCodeFlow{[]sarifThreadFlow{flow}}
}

func (s *sarifWriter) fix(f finding.Finding) sarifFix {
	change := sarifChange{Artifact: s.artifact(f.File)}
	for _, edit := range f.Fix.Edits {
		deleted := s.region(s.files.Position(edit.File, edit.Start), s.files.Position(edit.File, edit.End))
		change.Replacements = append(change.Replacements, sarifReplacement{deleted, sarifContent{edit.Text}})
	}
	return sarifFix{Description: literal(f.Fix.Message), Changes: []sarifChange{change}}
}

// location runs from at to the end of its line, if that can be read.
func (s *sarifWriter) location(at trace.Position) sarifPhysicalLocation {
	region := sarifRegion{StartLine: max(at.Line, 1), StartColumn: s.files.UTF16Column(at)}
	if _, rest := s.files.Line(at); rest != "" {
		region = s.region(at, trace.Position{File: at.File, Line: at.Line, Column: math.MaxInt})
	}
	return sarifPhysicalLocation{Artifact: s.artifact(at.File), Region: region}
}

func (s *sarifWriter) region(start, end trace.Position) sarifRegion {
	return sarifRegion{StartLine: start.Line, StartColumn: s.files.UTF16Column(start), EndLine: end.Line, EndColumn: s.files.UTF16Column(end)}
}

func (s *sarifWriter) lineHash(at trace.Position) string {
	if s.lineHashes[at.File] == nil {
		s.lineHashes[at.File] = lineHashes(s.files.Text(at.File))
	}
	if hashes := s.lineHashes[at.File]; at.Line <= len(hashes) {
		return hashes[at.Line-1]
	}
	return ""
}

// artifact names a file outside the source root by its absolute URI, since SARIF
// gives ".." no meaning.
func (s *sarifWriter) artifact(file string) sarifArtifact {
	if path := s.report.path(file); filepath.IsLocal(path) {
		return sarifArtifact{URI: (&url.URL{Path: path}).String(), URIBaseID: sourceRoot}
	}
	return sarifArtifact{URI: fileURI(file)}
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

var (
	placeholderEscapes = strings.NewReplacer("{", "{{", "}", "}}")
	linkEscapes        = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// literal keeps a viewer from reading code such as T{0} as a placeholder, or
// f[T](1) as a link (SARIF 2.1.0, sections 3.11.5 and 3.11.6).
func literal(text string) sarifMessage {
	if strings.Contains(text, "](") {
		text = linkEscapes.Replace(text)
	}
	return sarifMessage{Text: placeholderEscapes.Replace(text)}
}
