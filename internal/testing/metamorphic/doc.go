// Package metamorphic tests that findings follow behaviour and not spelling. It
// rewrites the fixtures in ways that keep their behaviour, and requires the
// findings that their want comments name, and no others.
//
// Some excuses of the rules go by where a statement stands. A line in the doc
// comment of a fixture function keeps its statements from being moved into a
// helper or a closure:
//
//	// placement: RULE/EXCUSE
//
// So does a line that begins with "limit:", and names a limit of the engine that
// docs/architecture.md or the rule's manual lists.
//
// Either covers that function alone, so a callee whose depth matters needs its own.
// All other transformations still apply.
package metamorphic
