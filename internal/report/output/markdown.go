package output

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// maxMarkdown is just under the 1 MiB past which GitHub drops a job summary whole.
const maxMarkdown = 1_000_000

// Markdown writes a summary for a CI job or a pull request, with each cause once.
func Markdown(w io.Writer, r Report) error {
	var out strings.Builder
	causes := byCause(r.Findings)
	fmt.Fprintf(&out, "## aliaslint: %s\n", headline(r, len(causes)))
	if len(r.Failures) > 0 {
		out.WriteString("\nThese could not be analysed in full:\n\n")
	}
	for _, failure := range r.Failures {
		fmt.Fprintf(&out, "- %s: %s\n", codeSpan(failure.Package), codeSpan(failure.Message))
	}
	var files source.Files
	for i, cause := range causes {
		section := r.markdownSection(&files, cause)
		if out.Len()+len(section) > maxMarkdown {
			fmt.Fprintf(&out, "\nThere is no room for %s.\n", Count(len(causes)-i, "more cause"))
			break
		}
		out.WriteString(section)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func headline(r Report, causes int) string {
	text := Count(len(r.Findings), "finding")
	if len(r.Findings) == 0 {
		text = "no findings"
	} else if causes < len(r.Findings) {
		text += " with " + Count(causes, "cause")
	}
	if len(r.Failures) > 0 {
		return "incomplete, " + text + " in the rest"
	}
	return text
}

func (r Report) markdownSection(files *source.Files, cause []finding.Finding) string {
	var out strings.Builder
	first := cause[0]
	fmt.Fprintf(&out, "\n### %s/%s in %s\n\n%s\n\n", first.Rule, first.Check, codeSpan(r.path(first.File)), prose(first.Message))
	for _, f := range cause {
		before, after := files.Line(f.Position)
		fmt.Fprintf(&out, "- %s %s\n", codeSpan(fmt.Sprintf("%s:%d", r.path(f.File), f.Line)), codeSpan(strings.TrimSpace(before+after)))
	}
	if steps := strings.Join(r.steps(first), "\n"); steps != "" {
		fence := "``" + delimiter(steps)
		fmt.Fprintf(&out, "\n%stext\n%s\n%s\n", fence, steps, fence)
	}
	fmt.Fprintf(&out, "\n**Fix:** %s\n", prose(first.Fix.Labelled()))
	return out.String()
}

var (
	backticks        = regexp.MustCompile("`+")
	plainWord        = regexp.MustCompile(`^[\[(]?[\pL\pN]+(['-]\pL+)*[\])]?[.,:;]?$`)
	wordOrAssignment = regexp.MustCompile(`\S+( :?= \S+)?`)
)

// prose sets each word as code unless it is plain. Escapes would not do: GitHub
// and GitLab find mentions, links and emoji in the text after parsing it.
func prose(text string) string {
	return wordOrAssignment.ReplaceAllStringFunc(OneLine(text), func(word string) string {
		if plainWord.MatchString(word) {
			return word
		}
		code := strings.TrimSuffix(word, ",")
		return codeSpan(code) + word[len(code):]
	})
}

func codeSpan(code string) string {
	code = OneLine(code)
	mark := delimiter(code)
	if len(mark) > 1 || code == "" {
		code = " " + code + " "
	}
	return mark + code + mark
}

// delimiter is a longer run of backticks than any in the code.
func delimiter(code string) string {
	longest := ""
	for _, run := range backticks.FindAllString(code, -1) {
		longest = max(longest, run)
	}
	return longest + "`"
}
