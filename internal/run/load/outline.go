package load

import (
	"bytes"
	"unicode"
)

// outline leaves out of src what decides no type: the bodies of functions, the elements
// of literals and the prose in comments. All else keeps its line and column. That is
// most of a dependency's text, and skipping it here costs a fraction of parsing it.
func outline(src []byte) []byte {
	kept := make([]byte, 0, len(src)/4)
	done := 0          // src[:done] has been dealt with
	var code []byte    // up to the last token
	isCounted := false // the next literal is a [...]T, whose elements give its length
	for i, next := 0, 0; i < len(src); i = next {
		next = skipToken(src, i)
		switch src[i] {
		case ' ', '\t', '\r', '\n':
			continue
		case '/':
			if bytes.HasPrefix(src[i:], []byte("// ")) { // so not a directive
				kept, done = append(kept, src[done:i]...), next
			}
			continue
		case ']':
			isCounted = isCounted || bytes.HasSuffix(code, []byte("..."))
		case '{':
			if opensType(code) {
				break
			}
			if next = skipBraces(src, i); !isCounted && src[next-1] == '}' {
				kept, done = appendBlank(append(kept, src[done:i+1]...), src[i+1:next-1]), next-1
			}
			isCounted = false
		}
		code = src[:next]
	}
	return append(kept, src[done:]...)
}

// opensType reports whether a brace after code starts a struct or interface type.
func opensType(code []byte) bool {
	word := string(code[len(bytes.TrimRightFunc(code, isInName)):])
	return word == "struct" || word == "interface"
}

func isInName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// appendBlank appends white space that ends on the same line and column as text would.
func appendBlank(kept, text []byte) []byte {
	for range bytes.Count(text, []byte("\n")) {
		kept = append(kept, '\n')
	}
	for range text[bytes.LastIndexByte(text, '\n')+1:] {
		kept = append(kept, ' ')
	}
	return kept
}

// skipBraces returns the end of the group that opens at src[start].
func skipBraces(src []byte, start int) int {
	depth := 0
	for i := start; i < len(src); i++ {
		switch src[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'', '`', '/':
			i = skipToken(src, i) - 1
		}
	}
	return skipPast(src, start, "\n}") // a syntax error: go by the layout
}

// skipToken returns the end of the literal, comment or other single byte at src[i].
func skipToken(src []byte, i int) int {
	switch c := src[i]; c {
	case '"', '\'':
		return skipQuoted(src, i+1, c)
	case '`':
		return skipPast(src, i+1, "`")
	case '/':
		return skipComment(src, i+1)
	default:
		return i + 1
	}
}

func skipQuoted(src []byte, i int, quote byte) int {
	for ; i < len(src) && src[i] != quote; i++ {
		if src[i] == '\\' {
			i++
		}
	}
	return min(i+1, len(src))
}

// skipComment starts after a slash, and leaves the line break after a comment unread.
func skipComment(src []byte, i int) int {
	switch {
	case bytes.HasPrefix(src[i:], []byte("/")):
		if n := bytes.IndexByte(src[i:], '\n'); n >= 0 {
			return i + n
		}
		return len(src)
	case bytes.HasPrefix(src[i:], []byte("*")):
		return skipPast(src, i+1, "*/")
	default:
		return i
	}
}

func skipPast(src []byte, i int, end string) int {
	_, rest, _ := bytes.Cut(src[i:], []byte(end))
	return len(src) - len(rest)
}
