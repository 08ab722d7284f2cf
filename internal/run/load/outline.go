package load

import "bytes"

// outline empties the bodies of the functions that src declares, and keeps
// every line and column outside them. Bodies are most of a dependency's text,
// and skipping them here costs a fraction of parsing them.
func outline(src []byte) []byte {
	var kept []byte
	done := 0 // src[:done] has been dealt with
	inSignature := false
	for i := 0; i < len(src); {
		next, balanced := skipToken(src, i)
		switch {
		case src[i] == '\n':
			inSignature = bytes.HasPrefix(src[next:], []byte("func "))
		case inSignature && src[i] == '{' && !opensType(src[:i]):
			inSignature = false
			if !balanced { // a syntax error: go by the layout
				next = skipPast(src, i, "\n}")
			}
			if lastBreak := bytes.LastIndexByte(src[i:next], '\n'); lastBreak >= 0 && src[next-1] == '}' {
				kept = append(kept, src[done:i+1]...)
				kept = appendRepeated(kept, '\n', bytes.Count(src[i:next], []byte("\n")))
				kept = appendRepeated(kept, ' ', next-i-lastBreak-2)
				done = next - 1
			}
		}
		i = next
	}
	return append(kept, src[done:]...)
}

// opensType reports whether a brace after text starts a struct or interface type.
func opensType(text []byte) bool {
	text = bytes.TrimRight(text, " \t")
	return bytes.HasSuffix(text, []byte("struct")) || bytes.HasSuffix(text, []byte("interface"))
}

// skipToken returns the end of the bracketed group, literal, comment or other
// single byte at src[i].
func skipToken(src []byte, i int) (end int, balanced bool) {
	for depth := 0; i < len(src); {
		c := src[i]
		i++
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '"', '\'':
			i = skipQuoted(src, i, c)
		case '`':
			i = skipPast(src, i, "`")
		case '/':
			i = skipComment(src, i)
		}
		if depth <= 0 {
			return i, true
		}
	}
	return i, false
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

func appendRepeated(text []byte, c byte, count int) []byte {
	for range count {
		text = append(text, c)
	}
	return text
}
