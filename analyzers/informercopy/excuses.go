package informercopy

import "github.com/aliaslint/aliaslint/internal/rule"

var excuses = rule.Excuses[bug]{
	{Name: "test", Holds: func(b bug) bool { return b.write.Chain.InTest() }},
}
