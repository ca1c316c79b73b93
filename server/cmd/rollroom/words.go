package main

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readWords reads a file with a word or phrase on each line, or several between commas,
// semicolons or tabs. A line that starts with # is a comment. With no path there are none.
func readWords(path string) (words []string, _ error) {
	if path == "" {
		return nil, nil
	}
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the blocked words: %w", err)
	}
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
	for i, line := range strings.Split(lines, "\n") {
		if strings.ContainsAny(line, "\x00"+string(utf8.RuneError)) {
			return nil, fmt.Errorf("%s, line %d: this is not UTF-8 text; save the file as UTF-8", path, i+1)
		}
		if strings.HasPrefix(trimCell(line), "#") {
			continue
		}
		line, _, _ = strings.Cut(line, " # ")
		for _, cell := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t", r) }) {
			if word := trimCell(cell); word != "" {
				words = append(words, word)
			}
		}
	}
	return words, nil
}

// trimCell takes off the spaces and the quotes that a spreadsheet adds.
func trimCell(cell string) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(cell), `"`))
}
