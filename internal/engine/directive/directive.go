// Package directive parses the //aliaslint: comments in users' source.
package directive

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strings"
)

const prefix = "aliaslint:"

// Sharing is what a function's result shares with an informer cache.
type Sharing int

// The answers that a doc comment can give.
const (
	Unstated      Sharing = iota
	Cached                // the result is the cache's own memory
	CachedShallow         // the result is a copy whose maps, slices and pointers are the cache's
	Fresh                 // the result shares nothing
)

// A Directive either ignores rules or says what a function returns.
type Directive struct {
	Ignores []string
	Returns Sharing
}

// Returns reports what the doc comment of a function or interface method says
// about its result. The comment may be nil.
func Returns(doc *ast.CommentGroup) Sharing {
	if doc == nil {
		return Unstated
	}
	for _, comment := range doc.List {
		if d, err := Parse(comment.Text); err == nil && d.Returns != Unstated {
			return d.Returns
		}
	}
	return Unstated
}

// Parse reads one comment, markers included. An ordinary comment gives the zero
// Directive, and a malformed directive an error that says how to mend it.
func Parse(comment string) (Directive, error) {
	body, ok := strings.CutPrefix(comment, "//"+prefix)
	if !ok {
		return Directive{}, nearMiss(comment)
	}
	words := strings.Fields(body)
	if len(words) == 0 || !strings.HasPrefix(body, words[0]) {
		return Directive{}, errors.New("//aliaslint: must be followed by ignore, cached or fresh, with no space")
	}
	switch verb, args := words[0], words[1:]; verb {
	case "ignore":
		return parseIgnore(args)
	case "cached", "fresh":
		return parseReturns(verb, args)
	default:
		return Directive{}, fmt.Errorf("unknown directive %q; the directives are ignore, cached and fresh", verb)
	}
}

func parseIgnore(args []string) (Directive, error) {
	if len(args) == 0 {
		return Directive{}, errors.New("//aliaslint:ignore needs a rule and a reason")
	}
	rules := strings.Split(args[0], ",")
	if slices.Contains(rules, "") {
		return Directive{}, errors.New("//aliaslint:ignore takes rules separated by single commas, with no spaces")
	}
	if reason := strings.Join(args[1:], " "); strings.Trim(reason, "/- ") == "" {
		return Directive{}, errors.New("//aliaslint:ignore needs a reason after the rule")
	}
	return Directive{Ignores: rules}, nil
}

func parseReturns(verb string, args []string) (Directive, error) {
	statement, _, _ := strings.Cut(verb+" "+strings.Join(args, " "), "//")
	switch statement = strings.TrimSpace(statement); statement {
	case "cached":
		return Directive{Returns: Cached}, nil
	case "cached shallow":
		return Directive{Returns: CachedShallow}, nil
	case "fresh":
		return Directive{Returns: Fresh}, nil
	default:
		return Directive{}, fmt.Errorf("unknown directive %q; write cached, cached shallow or fresh, and put remarks after //", statement)
	}
}

// nearMiss rejects "// aliaslint:ignore" and "/*aliaslint:ignore*/", whose
// authors would otherwise believe that they had an effect.
func nearMiss(comment string) error {
	text := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(comment, "//"), "/*"))
	for _, verb := range []string{"ignore", "cached", "fresh"} {
		if strings.HasPrefix(text, prefix+verb) {
			return fmt.Errorf("a directive starts with exactly //%s%s", prefix, verb)
		}
	}
	return nil
}
