package fairy

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// section is the head of a definition, or what follows a "[P]" in it.
type section struct {
	title    setting // its value is what the brackets hold
	settings map[string]setting
}

// setting is the value of a "key = value" line.
type setting struct {
	key, value string
	line       int
}

func (s setting) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", s.line, fmt.Errorf(format, args...))
}

var (
	variantKeys = strings.Fields(`name about group size start first royal win must_capture may_check royals_may_face castling
		promotion_ranks promotion_zone promotion checks goal goal_piece goal_count goal_blocked goal_reply
		extinction extinction_count extinction_result bare_royal checkmate stalemate
		line line_pieces line_along line_gaps line_result
		repetitions repetition perpetual_check quiet_moves wins_draws`)
	pieceKeys = strings.Fields("name about moves moves_on region value promotes progress ep_on_joint")
)

// readSections returns the head first.
func readSections(text string) ([]section, error) {
	sections := []section{{title: setting{line: 1}, settings: map[string]setting{}}}
	keys := variantKeys
	for i, line := range strings.Split(norm.NFC.String(text), "\n") {
		line = strings.Join(strings.FieldsFunc(line, func(r rune) bool { return r != '\r' && unicode.IsSpace(r) }), " ")
		line = strings.TrimRight(line, " \r")
		key, value, assigns := strings.Cut(line, "=")
		s := setting{strings.ToLower(strings.TrimSpace(key)), unquoted(strings.TrimSpace(value)), i + 1}
		current := sections[len(sections)-1].settings
		switch {
		case !utf8.ValidString(line) || strings.ContainsRune(line, 0):
			return nil, s.errorf("this is not UTF-8 text; save the file as UTF-8")
		case strings.Contains(line, "\r"):
			return nil, s.errorf("lines must end in LF or CRLF, not in CR alone")
		case line == "" || line[0] == '#' || line[0] == ';':
		case strings.ContainsFunc(line, unicode.IsControl):
			return nil, s.errorf("it holds a control character")
		case line[0] == '[' && line[len(line)-1] == ']':
			s.value, keys = strings.TrimSpace(line[1:len(line)-1]), pieceKeys
			sections = append(sections, section{s, map[string]setting{}})
		case !assigns:
			return nil, s.errorf("%.24q is not a \"key = value\", a [piece] or a # comment", line)
		case !slices.Contains(keys, s.key):
			return nil, s.errorf("%.24q is not one of the keys here: %s", s.key, strings.Join(keys, ", "))
		case current[s.key].line != 0:
			return nil, s.errorf("%s was already given on line %d", s.key, current[s.key].line)
		default:
			current[s.key] = s
		}
	}
	return sections, nil
}

func unquoted(value string) string {
	if len(value) > 1 && value[0] == '"' && value[len(value)-1] == '"' {
		return value[1 : len(value)-1]
	}
	return value
}

// get returns a setting, or else its usual value as if that were on the section's first line.
func (s section) get(key, usual string) setting {
	if found, ok := s.settings[key]; ok {
		return found
	}
	return setting{key, usual, s.title.line}
}

// need refuses a section that lacks any of the keys.
func (s section) need(keys ...string) error {
	for _, key := range keys {
		if found := s.get(key, ""); found.value == "" {
			return found.errorf("\"%s = …\" is missing", key)
		}
	}
	return nil
}

func (s section) has(key string) bool { return s.settings[key].line != 0 }

func (s setting) atMost(bytes int) error {
	if len(s.value) > bytes {
		return s.errorf("%s has %d bytes, and the limit is %d", s.key, len(s.value), bytes)
	}
	return nil
}
