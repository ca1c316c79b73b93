package jsonfile

import (
	"strings"
	"testing"
)

func TestAnErrorSaysWhatTheFileIs(t *testing.T) {
	for text, want := range map[string]string{
		" \r\n":                         "the file is empty",
		"[Event \"Club\"]\n\n1. e4 e5":  "looks like PGN",
		"1. e4 e5 2. Nf3":               "looks like PGN",
		"\n<!doctype html><p>":          "looks like a web page",
		"\x89PNG\r\n\x1a\n\x00":         "looks like a picture",
		"\xff\xd8\xff\xe0\x00\x10JFIF":  "looks like a picture",
		"RIFF\n\x9c\x00\x00WEBP":        "looks like a picture",
		"\x00\x00\x00\x18ftypheic":      "looks like a picture",
		"PK\x03\x04\x14\x00":            "looks like an archive",
		"\x1f\x8b\x08\x00":              "looks like an archive",
		"```json\n{}\n```":              "below a comment or a code fence",
		"// saved today\n{}":            "below a comment or a code fence",
		"%PDF-1.7":                      "looks like a PDF",
		`{\rtf1\ansi`:                   "word processor's document",
		"https://example.com/games/abc": "looks like a link",
		"\x7fELF\x02\x01\x00":           "looks like binary data",
		"white,black\nZoë,Sam":          "looks like plain text; a record must be one JSON object",
		"{\n\"moves\": [\"e2":           "line 2: the file is cut short",
		"{}\n{}":                        "line 2: a record must be one JSON object, but more follows it",
		"{\n“moves”: []\n}":             `line 2: a record must be one JSON object, but its JSON goes wrong at "“moves”: []"`,
		`{"moves":"e2e4"}`:              `"moves" cannot hold a JSON string where a list belongs`,
		`{"moves":[1]}`:                 `cannot hold a JSON number where text in quotes belongs`,
		`{"white":{"rating":"high"}}`:   `"white.rating" cannot hold a JSON string where a number belongs`,
		`{"white":{"clock":-1}}`:        `"white.clock" cannot hold a JSON number -1 where a whole number from 0 belongs`,
		`{"white":"Zoë"}`:               `"white" cannot hold a JSON string where an object belongs`,
		`[]`:                            "want a JSON object, got a JSON array",
	} {
		var into struct {
			Moves []string `json:"moves"`
			White struct {
				Rating float64 `json:"rating"`
				Clock  uint32  `json:"clock"`
			} `json:"white"`
		}
		if err := Decode([]byte(text), &into); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
