package jsonfile

import (
	"errors"
	"io"
)

// usualBytes holds a game of a thousand turns.
const usualBytes = 256 << 10

// ReadAtMost returns the first limit bytes of r, which must be at least 256 KiB. An unusually
// large file gets all of that room at once, as growing by steps would take twice as much.
func ReadAtMost(r io.Reader, limit int) ([]byte, error) {
	start, err := io.ReadAll(io.LimitReader(r, usualBytes))
	if err != nil || len(start) < usualBytes {
		return start, err
	}
	text := append(make([]byte, 0, limit), start...)
	for len(text) < limit && err == nil {
		var n int
		n, err = r.Read(text[len(text):limit])
		text = text[:len(text)+n]
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return text, err
}
