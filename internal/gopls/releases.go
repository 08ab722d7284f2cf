package gopls

import (
	"fmt"
	"go/version"
	"slices"
	"strings"
)

// A release is a version of gopls whose internals the wrapper was tried with.
type release struct {
	Version string
	Go      string // the oldest that builds it

	// Gopls imports internal packages of these, so it builds only with the
	// versions in its own go.mod, whatever aliaslint requires.
	Tools, Staticcheck string

	UsesToolPackage bool // it starts through tool.Main, not cmd.Main
}

// releases is sorted, oldest first.
var releases = []release{
	{Version: "v0.23.0", Go: "1.26.0", Tools: "v0.47.1-0.20260707181000-a299dadba899", Staticcheck: "v0.8.0-rc.1", UsesToolPackage: true},
	{Version: "v0.24.0", Go: "1.27.0", Tools: "v0.51.1-0.20261014163302-24a65270771e", Staticcheck: "v0.8.1"},
}

// chooseRelease finds the wanted release, or if that is "" the newest one that
// goVersion, such as "go1.26.8", can build.
func chooseRelease(wanted, goVersion string) (release, error) {
	// A development or experimental toolchain adds words to its version.
	goVersion, _, _ = strings.Cut(goVersion, " ")
	known := wanted == ""
	for _, r := range slices.Backward(releases) {
		if wanted != "" && r.Version != wanted {
			continue
		}
		known = true
		if version.Compare(goVersion, "go"+r.Go) >= 0 {
			return r, nil
		}
	}
	if !known {
		return release{}, fmt.Errorf("gopls %s is not supported; the supported versions are %s", wanted, supported())
	}
	return release{}, fmt.Errorf("%s is too old; the supported versions are %s", goVersion, supported())
}

func supported() string {
	pairs := make([]string, len(releases))
	for i, r := range releases {
		pairs[i] = fmt.Sprintf("gopls %s with Go %s or later", r.Version, r.Go)
	}
	return strings.Join(pairs, ", and ")
}
