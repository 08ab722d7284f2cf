package load

import "testing"

func TestOnlyANewerLanguageIsRefused(t *testing.T) {
	for toolchain, refused := range map[string]bool{
		"go1.25.3": false, "go1.26.9": false, "go1.26.0-X:nodwarf5": false,
		"go1.27rc1": true, "go1.27.0": true,
	} {
		if err := checkVersion(toolchain, "go1.26.1"); (err != nil) != refused {
			t.Errorf("%s: error %v, want refused = %t", toolchain, err, refused)
		}
	}
}
