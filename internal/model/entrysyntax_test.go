package model

import (
	"strings"
	"testing"
)

func TestSyntaxOfEntries(t *testing.T) {
	for _, c := range []struct {
		text           string
		isKey, isValue bool
	}{
		{"pier", true, true},
		{"North_pier-4.a", true, true},
		{"", false, true},
		{"harbor.example.com/pier", true, false},
		{"Harbor/pier", false, false},
		{"/pier", false, false},
		{"a/b/c", false, false},
		{"pier-", false, false},
		{"north pier", false, false},
		{strings.Repeat("a", 63), true, true},
		{strings.Repeat("a", 64), false, false},
		{strings.Repeat("a", 254) + "/pier", false, false},
	} {
		if isKey, isValue := IsEntryKey(c.text), IsLabelValue(c.text); isKey != c.isKey || isValue != c.isValue {
			t.Errorf("%q: key %t and label value %t, want %t and %t", c.text, isKey, isValue, c.isKey, c.isValue)
		}
	}
}
