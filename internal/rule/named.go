package rule

import (
	"flag"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// IsDefault reports whether a check of the rule runs without being named.
func (r Rule) IsDefault(check string) bool { return !slices.Contains(r.OnlyWhenNamed, check) }

// switches are the flags of an analyzer, by which go vet and its like name the checks that are off by default.
type switches map[string]*bool

func (r Rule) declareSwitches(flags *flag.FlagSet) switches {
	named := switches{}
	for _, check := range r.OnlyWhenNamed {
		named[check] = flags.Bool(check, false, "run the check "+check+", which is off by default")
	}
	return named
}

func (s switches) isOff(report Report) bool { return s[report.Check] != nil && !*s[report.Check] }

// Analyzers returns an analyzer for each rule, for a driver that has no Selection to filter
// by. They run the default checks, and have a flag for each of the others.
func (s Set) Analyzers() []*analysis.Analyzer {
	var analyzers []*analysis.Analyzer
	for _, r := range s.All().Rules {
		analyzers = append(analyzers, r.Analyzer())
	}
	return analyzers
}
