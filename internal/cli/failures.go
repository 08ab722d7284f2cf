package cli

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

// excuseFailures keeps code that nobody asked about from failing the run. -all-modules
// takes no patterns, so there -exclude also leaves out a broken package. That shows only
// its first error, so all its files must be excluded.
func (c *checker) excuseFailures(result *driver.Result) {
	result.Failures = slices.DeleteFunc(result.Failures, func(f finding.Failure) bool {
		if f.File != "" {
			return !c.wants(f.File)
		}
		files := result.Coverage.Files
		i := slices.IndexFunc(files, func(file string) bool { return strings.HasPrefix(f.Message, file+":") })
		if !c.allModules || i < 0 || slices.ContainsFunc(files, func(file string) bool { return filepath.Dir(file) == filepath.Dir(files[i]) && c.wants(file) }) {
			return false
		}
		result.Unfollowed = append(result.Unfollowed, f)
		return true
	})
}

// conclude names what could not be analysed, and gives the exit status.
func conclude(result driver.Result) status {
	noteByCause("calls into %s are not all followed: %s", result.Unfollowed)
	noteByCause("%s: %s", result.Failures)
	switch {
	case len(result.Failures) > 0:
		return incomplete
	case len(result.Findings) > 0:
		return hasFindings
	default:
		return clean
	}
}

var failedImport = regexp.MustCompile(`could not import \S+ \((.+)\)$`)

// noteByCause spells out one of the failures that a missing module causes. The
// format takes a package and a message.
func noteByCause(format string, failures []finding.Failure) {
	var firsts []finding.Failure
	others := map[finding.Failure][]string{}
	firstOf := map[string]finding.Failure{}
	for _, f := range failures {
		match := failedImport.FindStringSubmatch(f.Message)
		if match == nil {
			firsts = append(firsts, f)
		} else if first, ok := firstOf[match[1]]; ok {
			others[first] = append(others[first], f.Package)
		} else {
			firsts, firstOf[match[1]] = append(firsts, f), f
		}
	}
	for _, f := range firsts {
		notef(format, f.Package, f.Message)
		if packages := others[f]; len(packages) > 0 {
			notef("the same cause stops %s: %s", count(len(packages), "more package"), someOf(packages))
		}
	}
}
