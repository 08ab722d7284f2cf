package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule"
)

const usage = `Aliaslint finds aliasing bugs in Kubernetes controllers.

Usage:
  aliaslint [flags] [packages]       the default is ./...
  aliaslint gopls install [flags]    build a gopls that runs the rules

The exit status is 0 with nothing to report, 1 with findings, and 2 if the job
was not done in full.
`

// options is a valid command line.
type options struct {
	patterns []string
	dir      string
	tags     string
	tests    bool
	link     bool

	selection rule.Selection
	excludes  globs
	baseline  string

	format  format
	verbose bool

	fix, diff     bool
	unsafeFixes   bool
	writeBaseline string
	why           trace.Position

	list, version bool
	explain       string
}

func parseOptions(rules rule.Set, args []string) (options, error) {
	var o options
	var terms []string
	flags := flag.NewFlagSet("aliaslint", flag.ContinueOnError)
	flags.StringVar(&o.dir, "C", ".", "change to `dir` first")
	flags.StringVar(&o.tags, "tags", "", "comma-separated build `tags`")
	flags.BoolVar(&o.tests, "test", true, "analyse test files too")
	flags.BoolVar(&o.link, "link", true, "follow what the rest of the module wires in; false gives the findings of the other drivers")
	flags.Func("rules", "run only these comma-separated `rules` or rule/check names; -name leaves one out", func(list string) error {
		terms = append(terms, strings.Split(list, ",")...)
		return nil
	})
	flags.Func("exclude", "report nothing in files that match `glob`; may be repeated", o.excludes.add)
	flags.Func("baseline", "report only findings that are not in `file`", baselinePath(&o.baseline))
	flags.Func("write-baseline", "record the current findings in `file`", baselinePath(&o.writeBaseline))
	o.format = textFormat
	flags.Func("format", "output `format`: text (the default), json, sarif or github", o.format.set)
	flags.BoolVar(&o.verbose, "v", false, "count what was recognised, and the gaps where an object goes out of sight; -format json lists them")
	flags.Func("why", "say what is known at `file:line`, and why each rule reports it or not", func(text string) (err error) {
		o.why, err = parseLine(text)
		return err
	})
	flags.BoolVar(&o.fix, "fix", false, "apply the safe fixes")
	flags.BoolVar(&o.diff, "diff", false, "print the safe fixes as a unified diff, and change nothing")
	flags.BoolVar(&o.unsafeFixes, "unsafe-fixes", false, "with -fix or -diff, also take the fixes that rest on an assumption")
	flags.BoolVar(&o.list, "list", false, "list the rules and their checks")
	flags.StringVar(&o.explain, "explain", "", "print the manual of a `rule`")
	flags.BoolVar(&o.version, "version", false, "print the version")
	if err := parseFlags(flags, usage, args); err != nil {
		return o, err
	}
	o.patterns = flags.Args()
	if len(o.patterns) == 0 {
		o.patterns = []string{"./..."}
	}
	var err error
	if o.selection, err = rules.Select(terms); err != nil {
		return o, fmt.Errorf("-rules: %w", err)
	}
	return o, o.validate()
}

// baselinePath catches a forgotten or empty file name, which would otherwise
// overwrite a source file or turn the flag off.
func baselinePath(target *string) func(string) error {
	return func(path string) error {
		if path == "" {
			return errors.New("it needs a value")
		}
		if strings.HasSuffix(path, "...") || strings.HasSuffix(path, ".go") {
			return errors.New("this looks like a package; name the baseline file first")
		}
		*target = path
		return nil
	}
}

func (o options) validate() error {
	for _, pattern := range o.patterns {
		if strings.HasPrefix(pattern, "-") {
			return fmt.Errorf("%s follows a package; flags go first", pattern)
		}
	}
	switch {
	case o.why.File != "" && (o.writeBaseline != "" || o.fix || o.diff || o.format != textFormat):
		return errors.New("-why cannot be combined with -write-baseline, -fix, -diff or -format")
	case o.unsafeFixes && !o.fix && !o.diff:
		return errors.New("-unsafe-fixes needs -fix or -diff")
	case o.writeBaseline != "" && (o.baseline != "" || o.fix || o.diff):
		return errors.New("-write-baseline cannot be combined with -baseline, -fix or -diff")
	case o.format != textFormat && (o.diff || o.writeBaseline != ""):
		return fmt.Errorf("-format %s cannot be combined with -diff or -write-baseline, which print no findings", o.format)
	}
	return nil
}

// parseFlags keeps a mistake to one line, which the flag package would bury
// under the whole help text. For -help it prints that and returns flag.ErrHelp.
func parseFlags(flags *flag.FlagSet, usage string, args []string) error {
	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	if errors.Is(err, flag.ErrHelp) {
		var help strings.Builder
		flags.SetOutput(&help)
		flags.PrintDefaults()
		fmt.Printf("%s\nFlags:\n%s", usage, help.String())
	}
	if err != nil {
		return fmt.Errorf("%w (see %s -help)", err, flags.Name())
	}
	return nil
}
