package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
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

// off is the value of a flag that turns a file off.
const off = "off"

// options is a valid command line.
type options struct {
	given  map[string]bool // the names of its flags
	config string

	patterns   []string
	allModules bool
	dir        string
	tags       string
	tests      bool
	link       bool

	selection  rule.Selection
	excludes   globs
	baseline   string
	newFromRev string

	format  format
	verbose bool

	fix, diff     bool
	unsafeFixes   bool
	writeBaseline string
	pruneBaseline string
	why           trace.Position

	list, version bool
	explain       string
}

func parseOptions(rules rule.Set, args []string) (options, error) {
	o := options{given: map[string]bool{}}
	var terms []string
	flags := flag.NewFlagSet("aliaslint", flag.ContinueOnError)
	flags.StringVar(&o.dir, "C", ".", "change to `dir` first")
	flags.Func("config", "read the settings from `file`, or none if off (default: the nearest "+settingsName+")", required(&o.config))
	flags.BoolVar(&o.allModules, "all-modules", false, "analyse every module at or below the working directory")
	flags.StringVar(&o.tags, "tags", "", "comma-separated build `tags`")
	flags.BoolVar(&o.tests, "test", true, "analyse test files too")
	flags.BoolVar(&o.link, "link", true, "follow what the rest of the module wires in; false gives the findings of the other drivers")
	flags.Func("rules", "run only these comma-separated `rules` or rule/check names; -name leaves one out, +name adds one", func(list string) error {
		terms = append(terms, list)
		return nil
	})
	flags.Func("exclude", "report nothing in files that match `glob`; may be repeated", o.excludes.add)
	flags.Func("baseline", "report only findings that are not in `file`; off overrides the settings", baselinePath(&o.baseline))
	flags.Func("write-baseline", "record the current findings in `file`", baselinePath(&o.writeBaseline))
	flags.Func("prune-baseline", "drop what is no longer found from the baseline `file`, and add nothing", baselinePath(&o.pruneBaseline))
	flags.Func("new-from-rev", "report only findings that the code at this git `revision` does not have", required(&o.newFromRev))
	o.format = textFormat
	flags.Func("format", "output `format`: text (the default), json, sarif, github, gitlab, checkstyle or markdown", o.format.set)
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
	flags.Visit(func(f *flag.Flag) { o.given[f.Name] = true })
	o.patterns = flags.Args()
	if len(o.patterns) == 0 {
		o.patterns = []string{"./..."}
	}
	var err error
	if o.selection, err = rules.Select(splitTerms(terms)); err != nil {
		return o, fmt.Errorf("-rules: %w", err)
	}
	return o, o.validate()
}

// splitTerms reads comma-separated lists.
func splitTerms(lists []string) []string {
	var terms []string
	for _, list := range lists {
		for term := range strings.SplitSeq(list, ",") {
			terms = append(terms, strings.TrimSpace(term))
		}
	}
	return terms
}

// required keeps an empty variable in a script from turning the flag off.
func required(target *string) func(string) error {
	return func(value string) error {
		if *target = value; value == "" {
			return errors.New("it needs a value")
		}
		return nil
	}
}

// baselinePath catches a forgotten file name.
func baselinePath(target *string) func(string) error {
	return func(path string) error {
		if strings.HasSuffix(path, "...") || strings.HasSuffix(path, ".go") {
			return errors.New("this looks like a package; name the baseline file first")
		}
		return required(target)(path)
	}
}

func (o options) validate() error {
	for _, pattern := range o.patterns {
		if strings.HasPrefix(pattern, "-") {
			return fmt.Errorf("%s follows a package; flags go first", pattern)
		}
	}
	for _, conflict := range conflicts {
		for _, other := range conflict[1:] {
			if o.uses(conflict[0]) && o.uses(other) {
				return fmt.Errorf("-%s cannot be combined with -%s", conflict[0], other)
			}
		}
	}
	switch {
	case o.unsafeFixes && !o.fix && !o.diff:
		return errors.New("-unsafe-fixes needs -fix or -diff")
	case o.allModules && !o.isDefaultPattern():
		return errors.New("-all-modules takes no packages; choose a folder with -C, or leave modules out with -exclude")
	}
	return nil
}

// conflicts has rows of a flag, and those that do not go with it.
var conflicts = [][]string{
	{"why", "write-baseline", "prune-baseline", "new-from-rev", "fix", "diff", "format"},
	{"write-baseline", "baseline", "prune-baseline", "new-from-rev", "fix", "diff", "format"},
	{"prune-baseline", "baseline", "new-from-rev", "fix", "diff", "format"},
	{"diff", "format"},
}

// uses reports whether a flag is given, with a value that has an effect.
func (o options) uses(flag string) bool {
	switch flag {
	case "fix":
		return o.fix
	case "diff":
		return o.diff
	case "format":
		return o.format != textFormat
	}
	return o.given[flag]
}

func (o options) isDefaultPattern() bool { return slices.Equal(o.patterns, []string{"./..."}) }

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
