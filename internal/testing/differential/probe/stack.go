package probe

import (
	"runtime"
	"slices"
	"strings"
)

// A Frame is a statement that is running.
type Frame struct {
	Line
	Function string
}

// A Stack is the frames of the generated code, outermost first.
type Stack []Frame

// Here returns the current stack.
func Here() Stack {
	var counters [32]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters[:])])
	var stack Stack
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.Contains(frame.Function, "/generated/") {
			stack = append(stack, Frame{Line{frame.File, frame.Line}, frame.Function})
		}
	}
	slices.Reverse(stack)
	return stack
}

// Lines returns the line of each frame.
func (s Stack) Lines() []Line {
	var lines []Line
	for _, frame := range s {
		lines = append(lines, frame.Line)
	}
	return lines
}

// Function names the innermost function.
func (s Stack) Function() string { return s[len(s)-1].Function }

// SharesHelper reports whether s and other are within one call that outsider is not in.
func (s Stack) SharesHelper(other, outsider Stack) bool {
	return s.sharedCalls(other) > s.sharedCalls(outsider)
}

func (s Stack) sharedCalls(other Stack) int {
	n := 0
	for n < min(len(s), len(other))-1 && s[n] == other[n] {
		n++
	}
	return n
}
