package analyzers_test

import (
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

func TestMessagesNameTheObjectAndNotItsCarrier(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", "off")
	result, err := driver.Run(t.Context(), driver.Config{Dir: fixtureDir(t, "."), Patterns: []string{"./messages"}, Analyzers: analyzers.All(), FirstPassOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	messages := map[string]string{}
	for _, f := range result.Findings {
		messages[f.Function] = f.Message
	}
	for function, name := range map[string]string{
		"assignedThroughACarrier":    "trip.vessel (Ferry)",
		"writtenByAMethodOfACarrier": "trip.vessel (Ferry)",
		"erasedByAMethodOfACarrier":  "trip.crew (Pod)",
	} {
		if !strings.Contains(messages[function], name) {
			t.Errorf("in %s: the message %q does not name %s", function, messages[function], name)
		}
	}
}
