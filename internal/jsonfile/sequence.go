package jsonfile

import (
	"bytes"
	"encoding/json"
	"iter"
)

// padding may stand around a value. Files that were joined keep their byte-order marks.
const padding = " \t\r\n\ufeff"

// Check returns the one value that a text holds. Its error is that of [Decode].
func Check(text []byte) (Value, error) {
	if !json.Valid(text) {
		return nil, Decode(text, &struct{}{})
	}
	return bytes.TrimSpace(text), nil
}

// Sequence yields the values of a file, which may follow one another, each with whether it is valid.
// Only a file with an object on each line can have invalid ones: any other has its error from [Check].
func Sequence(text []byte) (iter.Seq2[[]byte, bool], error) {
	if json.Valid(text) {
		return func(yield func([]byte, bool) bool) { yield(bytes.TrimSpace(text), true) }, nil
	}
	rest := bytes.Trim(text, padding)
	switch {
	case allValid(rest):
		return pieces(rest, cutValue, func([]byte) bool { return true }), nil
	case isLines(rest):
		return pieces(rest, cutLine, json.Valid), nil
	default:
		return nil, Decode(text, &struct{}{})
	}
}

func pieces(text []byte, cut func([]byte) (piece, rest []byte), valid func([]byte) bool) iter.Seq2[[]byte, bool] {
	return func(yield func([]byte, bool) bool) {
		for rest := text; len(rest) > 0; {
			var piece []byte
			if piece, rest = cut(rest); !yield(piece, valid(piece)) {
				return
			}
		}
	}
}

func allValid(text []byte) bool {
	for piece, valid := range pieces(text, cutValue, json.Valid) {
		if !valid || piece[0] != '{' && piece[0] != '[' {
			return false
		}
	}
	return len(text) > 0
}

// isLines reports whether the first two lines begin objects, and one of them is whole.
func isLines(text []byte) bool {
	first, rest := cutLine(text)
	second, _ := cutLine(rest)
	return len(first) > 1 && Value(first).IsObject() && Value(second).IsObject() &&
		(json.Valid(first) || json.Valid(second) && !bytes.ContainsAny(first[len(first)-1:], "[:"))
}

func cutValue(text []byte) (value, rest []byte) {
	end := min(closing(text)+1, len(text))
	return text[:end], bytes.TrimLeft(text[end:], padding)
}

func cutLine(text []byte) (line, rest []byte) {
	line, rest, _ = bytes.Cut(text, []byte("\n"))
	return bytes.TrimRight(line, padding), bytes.TrimLeft(rest, padding)
}
