package jsonfile

import (
	"regexp"
	"strings"
)

// telltaleBytes of a file are enough to recognise it.
const telltaleBytes = 512

// foreignKinds are tried in order. A byte that is not UTF-8 matches a dot.
var foreignKinds = []struct {
	start *regexp.Regexp
	name  string
}{
	{regexp.MustCompile(`^(?:.PNG|GIF8|(?s:RIFF.{1,4}WEBP)|\x{FFFD}{3}|\x00\x00\x00(?s:.)ftyp)`), "a picture or a video"},
	{regexp.MustCompile(`^(?:PK\x03\x04|\x1f|7z\x{FFFD}|Rar!|BZh|.7zXZ)`), "an archive, which has to be unpacked first"},
	{regexp.MustCompile(`^(?:%PDF|\{\\rtf)`), "a PDF or word processor's document"},
	{regexp.MustCompile(`^<`), "a web page (HTML) or XML"},
	{regexp.MustCompile(`^(?:\[\w+\s+"|1\.\s*[a-hNO])`), "PGN, which cannot be imported"},
	{regexp.MustCompile("^(?:```|//|/\\*|#)[^{]*\\{"), "JSON below a comment or a code fence, which has to be removed"},
	{regexp.MustCompile(`^https?://`), "a link to a game, not the game itself"},
	{regexp.MustCompile(`^[^{\[].*\x00`), "binary data"},
	{regexp.MustCompile(`^[^{\[]`), "plain text"},
}

// foreignKind names what a file that is not valid JSON seems to be, or returns "" for an attempt at JSON.
func foreignKind(text []byte) string {
	for _, kind := range foreignKinds {
		if kind.start.Match(text[:min(len(text), telltaleBytes)]) {
			return kind.name
		}
	}
	return ""
}

var sourceField = Spell(map[bool]string{true: "source"})

// IsOurs reports whether a value is a record that Rollroom wrote.
func (v Value) IsOurs() bool {
	for f := range v.Fields() {
		if sourceField.Of(f) {
			source, err := f.Text()
			return err == nil && strings.EqualFold(strings.TrimSpace(source), "rollroom")
		}
	}
	return false
}
