package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyInALongRun(t *testing.T) {
	drawn := func(runTime time.Duration) string {
		var screen strings.Builder
		synctest.Test(t, func(*testing.T) {
			var p progress
			hide := p.show(&screen, progressDelay)
			p.update(3, 40)
			time.Sleep(runTime)
			hide()
		})
		return screen.String()
	}
	if got := drawn(1900 * time.Millisecond); got != "" {
		t.Errorf("a short run drew %q", got)
	}
	if got, want := drawn(2100*time.Millisecond), clearLine+"aliaslint: analysed 3 of 40 packages"+clearLine; got != want {
		t.Errorf("a long run drew %q, want %q", got, want)
	}
}
