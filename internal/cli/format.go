package cli

import (
	"errors"
	"os"

	"github.com/aliaslint/aliaslint/internal/report/output"
	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

// A format is a value of the -format flag.
type format string

const (
	textFormat       format = "text"
	jsonFormat       format = "json"
	sarifFormat      format = "sarif"
	githubFormat     format = "github"
	gitlabFormat     format = "gitlab"
	checkstyleFormat format = "checkstyle"
	markdownFormat   format = "markdown"
)

func (f *format) set(name string) error {
	switch *f = format(name); *f {
	case textFormat, jsonFormat, sarifFormat, githubFormat, gitlabFormat, checkstyleFormat, markdownFormat:
		return nil
	default:
		return errors.New("the formats are text, json, sarif, github, gitlab, checkstyle and markdown")
	}
}

const maxAnnotations = 10

func (c *checker) print(result driver.Result) error {
	report := c.report(result)
	fromRepository := report
	root := c.repositoryRoot(os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR"), c.started)
	fromRepository.Dir, fromRepository.Root = root, root
	switch c.format {
	case jsonFormat:
		return output.JSON(os.Stdout, report)
	case sarifFormat:
		return output.SARIF(os.Stdout, fromWorkspace(report))
	case githubFormat:
		if len(report.Findings)+len(report.Failures) > maxAnnotations {
			notef("GitHub shows only %d annotations for a step; -format markdown writes a job summary with all", maxAnnotations)
		}
		return output.GitHub(os.Stdout, fromWorkspace(report))
	case gitlabFormat:
		return output.GitLab(os.Stdout, fromRepository)
	case checkstyleFormat:
		return output.Checkstyle(os.Stdout, fromRepository)
	case markdownFormat:
		return output.Markdown(os.Stdout, fromRepository)
	default:
		onTerminal := isTerminal(os.Stdout)
		style := output.Style{ForPeople: onTerminal, Colour: onTerminal && os.Getenv("NO_COLOR") == ""}
		return style.Text(os.Stdout, report)
	}
}

// fromWorkspace names files from the repository's root in a GitHub Actions job,
// where GitHub looks for them even if the module is in a subfolder.
func fromWorkspace(report output.Report) output.Report {
	if workspace := os.Getenv("GITHUB_WORKSPACE"); workspace != "" && source.Within(workspace, report.Dir) {
		report.Dir = workspace
	}
	return report
}
