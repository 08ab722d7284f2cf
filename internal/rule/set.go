package rule

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Set is the rules that a user can choose from.
type Set []Rule

// All selects every check.
func (s Set) All() Selection { return s.without(nil) }

// Select reads a user's choice. Each term is a rule or rule/check, and leaves
// it out if it starts with a minus sign. The choice starts from nothing if any
// term has no sign, and otherwise from the default checks, which a plus sign adds to.
func (s Set) Select(terms []string) (Selection, error) {
	var wanted, unwanted []checkID
	withDefaults := true
	for _, term := range terms {
		name, negated := strings.CutPrefix(strings.TrimSpace(term), "-")
		name, added := strings.CutPrefix(name, "+")
		withDefaults = withDefaults && (negated || added)
		checks, err := s.resolve(name)
		if err != nil {
			return Selection{}, err
		}
		if negated {
			unwanted = append(unwanted, checks...)
		} else {
			wanted = append(wanted, checks...)
		}
	}
	for _, r := range s {
		for _, check := range r.checkIDs() {
			if isDefault := withDefaults && r.IsDefault(check.check); !isDefault && !slices.Contains(wanted, check) {
				unwanted = append(unwanted, check)
			}
		}
	}
	selection := s.without(unwanted)
	if len(selection.Rules) == 1 {
		return Selection{}, errors.New("no rule is left to run")
	}
	return selection, nil
}

// Lookup finds a rule by its name, or by the rule/check name of one of its
// checks. It also knows the rule that is always on.
func (s Set) Lookup(name string) (Rule, error) {
	ruleName, check, hasCheck := strings.Cut(name, "/")
	for _, r := range s.All().Rules {
		if r.Name != ruleName {
			continue
		}
		if hasCheck && !slices.Contains(r.Checks, check) {
			return Rule{}, fmt.Errorf("unknown check %q; the checks of %s are %s", name, r.Name, strings.Join(r.Checks, ", "))
		}
		return r, nil
	}
	return Rule{}, fmt.Errorf("unknown rule %q; the rules are %s", ruleName, strings.Join(s.names(), ", "))
}

func (s Set) resolve(name string) ([]checkID, error) {
	r, err := s.Lookup(name)
	if err != nil {
		return nil, err
	}
	if r.Name == housekeepingName {
		return nil, fmt.Errorf("%s is always on; the rules to choose from are %s", r.Name, strings.Join(s.names(), ", "))
	}
	if _, check, ok := strings.Cut(name, "/"); ok {
		return []checkID{{r.Name, check}}, nil
	}
	return r.checkIDs(), nil
}

func (s Set) without(off []checkID) Selection {
	selection := Selection{off: off}
	for _, r := range s {
		if slices.ContainsFunc(r.Checks, func(check string) bool { return selection.Includes(r.Name, check) }) {
			selection.Rules = append(selection.Rules, r)
		}
	}
	selection.Rules = append(selection.Rules, s.housekeeping())
	return selection
}

func (s Set) names() []string {
	names := make([]string, len(s))
	for i, r := range s {
		names[i] = r.Name
	}
	return names
}

type checkID struct{ rule, check string }

func (r Rule) checkIDs() []checkID {
	ids := make([]checkID, len(r.Checks))
	for i, check := range r.Checks {
		ids[i] = checkID{r.Name, check}
	}
	return ids
}

// A Selection is the checks that a user chose.
type Selection struct {
	Rules []Rule // those with a chosen check, and last the one that is always on
	off   []checkID
}

// Analyzers returns an analyzer for each rule. They report all their checks,
// so that no driver's cache depends on the choice: filter with Includes.
func (s Selection) Analyzers() []*analysis.Analyzer {
	analyzers := make([]*analysis.Analyzer, len(s.Rules))
	for i, r := range s.Rules {
		r.OnlyWhenNamed = nil
		analyzers[i] = r.Analyzer()
	}
	return analyzers
}

// Includes reports whether the user wants the findings of a check.
func (s Selection) Includes(rule, check string) bool {
	return !slices.Contains(s.off, checkID{rule, check})
}
