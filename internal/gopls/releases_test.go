package gopls

import (
	"strings"
	"testing"
)

func TestChooseRelease(t *testing.T) {
	for _, c := range []struct{ wanted, goVersion, want string }{
		{"", "go1.26.8", "v0.23.0"},
		{"", "go1.26.8-X:nodwarf5 extra", "v0.23.0"},
		{"", "go1.27.3", "v0.24.0"},
		{"v0.23.0", "go1.27.3", "v0.23.0"},
		{"", "go1.25.4", "go1.25.4 is too old; the supported versions are gopls v0.23.0 with Go 1.26.0 or later, and"},
		{"v0.24.0", "go1.26.8", "go1.26.8 is too old"},
		{"latest", "go1.26.8", "gopls latest is not supported; the supported versions are"},
	} {
		r, err := chooseRelease(c.wanted, c.goVersion)
		got := r.Version
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("chooseRelease(%q, %q) gives %q, want %q", c.wanted, c.goVersion, got, c.want)
		}
	}
}
