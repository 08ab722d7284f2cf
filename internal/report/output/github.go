package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// The escapes that the Actions runner undoes in a workflow command.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes workflow commands, which GitHub Actions shows as annotations.
func GitHub(w io.Writer, r Report) error {
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		fmt.Fprintf(out, "::error file=%s,line=%d,col=%d,title=%s::%s\n",
			commandProperty.Replace(r.path(f.File)), f.Line, f.Column,
			commandProperty.Replace(f.Rule+"/"+f.Check), commandData.Replace(r.story(f)))
	}
	for _, failure := range r.Failures {
		fmt.Fprintf(out, "::error title=%s::%s\n",
			commandProperty.Replace("aliaslint could not analyse "+failure.Package), commandData.Replace(failure.Message))
	}
	return out.Flush()
}
