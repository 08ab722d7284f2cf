package load

import (
	"strings"
	"testing"
)

func TestHeaderFlags(t *testing.T) {
	for flags, want := range map[string]string{
		"-I/usr/include -D A=1 -DB -std=c11 -isystem dir -mavx2": "-I/usr/include -D A=1 -DB -std=c11 -isystem dir -mavx2",
		"-Wall -O3 -fplugin=evil.so -B dir @options -DA":         "-DA",
		"-I -fplugin=evil.so -I @options -I@options -include":    "",
	} {
		if got := strings.Join(headerFlags(strings.Fields(flags)), " "); got != want {
			t.Errorf("%s: kept %q, want %q", flags, got, want)
		}
	}
}
