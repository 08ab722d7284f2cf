package output

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/aliaslint/aliaslint/internal/report/source"
)

type checkstyleLog struct {
	XMLName xml.Name         `xml:"checkstyle"`
	Version string           `xml:"version,attr"`
	Files   []checkstyleFile `xml:"file"`
}

type checkstyleFile struct {
	Name   string            `xml:"name,attr"`
	Errors []checkstyleError `xml:"error"`
}

type checkstyleError struct {
	Line     int    `xml:"line,attr"`
	Column   int    `xml:"column,attr"`
	Severity string `xml:"severity,attr"`
	Message  string `xml:"message,attr"`
	Source   string `xml:"source,attr"`
}

// Checkstyle writes Checkstyle's XML report, in which columns count characters.
func Checkstyle(w io.Writer, r Report) error {
	log := checkstyleLog{Version: "5.0"}
	var files source.Files
	for i, f := range r.Findings {
		if i == 0 || f.File != r.Findings[i-1].File {
			log.Files = append(log.Files, checkstyleFile{Name: r.path(f.File)})
		}
		file := &log.Files[len(log.Files)-1]
		file.Errors = append(file.Errors, checkstyleError{
			Line:     f.Line,
			Column:   files.CharacterColumn(f.Position),
			Severity: "error",
			Message:  r.story(f),
			Source:   "aliaslint." + f.Rule + "." + f.Check,
		})
	}
	document, err := xml.MarshalIndent(log, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	}
	return err
}
