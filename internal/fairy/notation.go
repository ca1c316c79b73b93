package fairy

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxNotation = 256
	unlimited   = maxSide - 1 // as a range
)

// term is one "modifiers ATOM range" of a definition.
type term struct {
	groups []group // a leg each
	atom   letter
	reach  int // of the first leg; -1 if the term does not say
	toHalf bool
}

// group is the modifiers of one leg, in the order written.
type group []letter

// letter is a character of a definition, with its place for errors.
type letter struct {
	char byte
	at   int // from 1
}

func (l letter) errorf(format string, args ...any) error {
	return fmt.Errorf("character %d: %s", l.at, fmt.Sprintf(format, args...))
}

// find returns the first of the group's letters that is among chars.
func (g group) find(chars string) (letter, bool) {
	for _, l := range g {
		if strings.IndexByte(chars, l.char) >= 0 {
			return l, true
		}
	}
	return letter{}, false
}

func (g group) has(chars string) bool {
	_, found := g.find(chars)
	return found
}

// only returns the group's letters that are among chars.
func (g group) only(chars string) (kept group) {
	for _, l := range g {
		if strings.IndexByte(chars, l.char) >= 0 {
			kept = append(kept, l)
		}
	}
	return kept
}

const (
	directionLetters = "fblrvsh"
	modeLetters      = "mcdkepgyunjitoqz"
	atomLetters      = "WFDNAHCLZJGKRBQOU"
)

// unsupported names the parts of XBetza that are left out.
var unsupported = map[rune]string{
	'I': "the imitator", 'X': "the long-leap extension", 'Y': "the long-leap extension", '@': "a drop",
	'x': "lending moves to others", 'w': "a path that turns one way",
	'[': "bracket notation", '(': "a repeated group",
}

func parseTerms(text string) (terms []term, _ error) {
	if len(text) > maxNotation {
		return nil, fmt.Errorf("a definition has at most %d characters", maxNotation)
	}
	groups := []group{nil}
	for i := 0; i < len(text); i++ {
		switch l := (letter{text[i], i + 1}); {
		case strings.HasPrefix(text[i:], "t["):
			return nil, l.errorf("'t' for \"then\", as in t[FR], is not supported: write the path as legs, as in yafsF")
		case l.char == 'a':
			groups = append(groups, nil)
		case strings.IndexByte(directionLetters+modeLetters, l.char) >= 0:
			groups[len(groups)-1] = append(groups[len(groups)-1], l)
		case strings.IndexByte(atomLetters, l.char) >= 0:
			t := term{groups: groups, atom: l}
			i += t.readRange(text[i+1:])
			terms, groups = append(terms, t), []group{nil}
		default:
			char, _ := utf8.DecodeRuneInString(text[i:])
			if name, known := unsupported[char]; known {
				return nil, l.errorf("%q, %s, is not supported", char, name)
			}
			return nil, l.errorf("%q has no meaning here", char)
		}
	}
	if len(terms) == 0 || len(groups) > 1 || len(groups[0]) > 0 {
		return nil, letter{at: len(text) + 1}.errorf("an atom such as W or N must come here")
	}
	return terms, nil
}

// readRange takes the range from the text after the atom, and returns its length.
func (t *term) readRange(rest string) int {
	digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
	switch t.reach = -1; {
	case digits > 0:
		t.reach, _ = strconv.Atoi(rest[:digits]) // too many digits give the largest int
		return digits
	case strings.HasPrefix(rest, "*"):
		t.reach, t.toHalf = 0, true
		return 1
	case rest != "" && rest[0] == t.atom.char && t.atom.char != 'O':
		t.reach = 0
		return 1
	default:
		return 0
	}
}
