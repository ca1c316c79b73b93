package jsonfile

import "bytes"

// scanner steps through valid JSON. Unlike a json.Decoder, it copies nothing.
type scanner struct{ rest []byte }

// peek returns the first byte of the next token.
func (s *scanner) peek() byte {
	for s.rest[0] <= ' ' {
		s.rest = s.rest[1:]
	}
	return s.rest[0]
}

// more enters a list or an object, or goes on in one. It reports whether an entry follows, and otherwise leaves.
func (s *scanner) more() bool {
	if s.take() {
		return false
	}
	if next := s.peek(); next == ']' || next == '}' { // it is empty
		return !s.take()
	}
	return true
}

// take passes a mark, and reports whether it was a closing one.
func (s *scanner) take() bool {
	mark := s.peek()
	s.rest = s.rest[1:]
	return mark == ']' || mark == '}'
}

// name passes the name of a field and its colon, and returns it in its quotes.
func (s *scanner) name() []byte {
	quoted := s.skip()
	s.take()
	return quoted
}

// skip passes a value of any depth, and returns it.
func (s *scanner) skip() []byte {
	var end int
	if first := s.peek(); first == '"' || first == '[' || first == '{' {
		end = closing(s.rest) + 1
	} else if end = bytes.IndexAny(s.rest, ",]} \t\r\n"); end < 0 {
		end = len(s.rest)
	}
	value := s.rest[:end]
	s.rest = s.rest[end:]
	return value
}

// closing returns where the string, list or object that text begins with ends, or the text's length if it does not.
func closing(text []byte) int {
	for at, depth := 0, 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth == 0 && at < len(text) {
			return at
		}
	}
	return len(text)
}
