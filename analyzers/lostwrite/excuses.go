package lostwrite

import "github.com/aliaslint/aliaslint/internal/rule"

var excuses = rule.Excuses[bug]{
	{Name: "copy-is-used", Holds: func(b bug) bool { return b.flow.IsSeenAfter(b.write) }},
}
