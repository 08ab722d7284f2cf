package model

import (
	"regexp"
	"strings"
)

// The server's limits on the entries of labels and annotations.
const (
	maxNameLength   = 63
	maxPrefixLength = 253
)

var (
	entryName = regexp.MustCompile(`^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$`)
	subdomain = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)
)

// IsEntryKey reports whether the server takes text as the key of a label or an annotation.
func IsEntryKey(text string) bool {
	prefix, name, hasPrefix := strings.Cut(text, "/")
	if !hasPrefix {
		return isEntryName(text)
	}
	return len(prefix) <= maxPrefixLength && subdomain.MatchString(prefix) && isEntryName(name)
}

// IsLabelValue reports whether the server takes text as the value of a label.
func IsLabelValue(text string) bool { return text == "" || isEntryName(text) }

func isEntryName(text string) bool { return len(text) <= maxNameLength && entryName.MatchString(text) }
