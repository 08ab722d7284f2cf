package cli

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/aliaslint/aliaslint/internal/report/output"
	"github.com/aliaslint/aliaslint/internal/report/source"
)

// A format is a value of the -format flag.
type format string

const (
	textFormat   format = "text"
	jsonFormat   format = "json"
	sarifFormat  format = "sarif"
	githubFormat format = "github"
)

func (f *format) set(name string) error {
	switch *f = format(name); *f {
	case textFormat, jsonFormat, sarifFormat, githubFormat:
		return nil
	default:
		return errors.New("the formats are text, json, sarif and github")
	}
}

func (f format) print(report output.Report) error {
	switch f {
	case jsonFormat:
		return output.JSON(os.Stdout, report)
	case sarifFormat:
		return output.SARIF(os.Stdout, fromWorkspace(report))
	case githubFormat:
		return output.GitHub(os.Stdout, fromWorkspace(report))
	default:
		onTerminal := isTerminal(os.Stdout)
		style := output.Style{Excerpts: onTerminal, Colour: onTerminal && os.Getenv("NO_COLOR") == ""}
		return style.Text(os.Stdout, report)
	}
}

// fromWorkspace names files from the repository's root in a GitHub Actions job,
// where GitHub looks for them even if the module is in a subfolder.
func fromWorkspace(report output.Report) output.Report {
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" && filepath.IsLocal(source.Relative(workspace, report.Dir)) {
		report.Dir = workspace
	}
	return report
}
