package stockfish

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxSections = 1000
	maxSettings = 256  // of a section
	maxLine     = 1024 // unless it is a comment
	maxName     = 64
)

// section is a "[name:parent]" and what follows it. Of a key that comes twice, the last value counts.
type section struct {
	name, parent string
	settings     map[string]string
	garbled      error // about its first line that is no setting
}

func isComment(line string) bool { return line == "" || line[0] == '#' || line[0] == ';' }

func readSections(text string) (sections []*section, _ error) {
	if len(text) > MaxFile {
		return nil, fmt.Errorf("a file of variants has at most %d MiB", MaxFile>>20)
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		var err error
		if sections, err = readLine(sections, strings.TrimSpace(line), number); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	return sections, nil
}

func readLine(sections []*section, line string, number int) ([]*section, error) {
	switch {
	case strings.Contains(line, "\r"):
		return nil, fmt.Errorf("lines must end in LF or CRLF, not in CR alone")
	case isComment(line):
		return sections, nil
	case len(line) > maxLine:
		return nil, fmt.Errorf("a line has at most %d bytes", maxLine)
	case !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }):
		return nil, fmt.Errorf("this is not UTF-8 text; save the file as UTF-8")
	case line[0] == '[' && len(sections) == maxSections:
		return nil, fmt.Errorf("a file has at most %d variants", maxSections)
	case line[0] == '[':
		s, err := readHeading(line)
		return append(sections, s), err
	case len(sections) == 0: // a title
		return sections, nil
	}
	s := sections[len(sections)-1]
	key, value, assigns := strings.Cut(line, "=")
	switch {
	case len(s.settings) == maxSettings:
		return nil, fmt.Errorf("a variant has at most %d keys", maxSettings)
	case assigns:
		s.settings[strings.TrimSpace(key)] = strings.Join(strings.Fields(value), " ")
	default:
		s.garbled = cmp.Or(s.garbled, fmt.Errorf("line %d is not a \"key = value\" or a # comment: %.24q", number, line))
	}
	return sections, nil
}

func readHeading(line string) (*section, error) {
	inside, rest, closed := strings.Cut(line[1:], "]")
	name, parent, _ := strings.Cut(inside, ":")
	s := &section{name: strings.TrimSpace(name), parent: strings.TrimSpace(parent), settings: map[string]string{}}
	if !closed || !isComment(strings.TrimSpace(rest)) || s.name == "" || len(s.name) > maxName {
		return nil, fmt.Errorf("%.32q is not a [variant] or a [variant:parent], with a name of up to %d bytes", line, maxName)
	}
	return s, nil
}
