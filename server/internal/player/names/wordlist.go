package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// A word of distinctiveLength seldom turns up inside another by chance.
	distinctiveLength = 6
	// A word of phraseLength is seldom spelled by two others, as "Ana L" spells a shorter one.
	phraseLength = 5
)

// wordList is a set of folded words to look for in names.
type wordList struct {
	words    map[string]bool
	inside   []string          // those that count inside a longer word too
	innocent *strings.Replacer // takes out the longer words in which they do not; may be nil
}

func newWordList(words []string, countsInside func(folded string) bool) wordList {
	list := wordList{words: map[string]bool{}}
	for _, word := range words {
		key := Key(word)
		if list.words[key] = true; countsInside(key) {
			list.inside = append(list.inside, key)
		}
	}
	return list
}

// except returns the list with some longer words that are harmless.
func (l wordList) except(innocent []string) wordList {
	var pairs []string
	for _, word := range innocent {
		pairs = append(pairs, word, " ")
	}
	l.innocent = strings.NewReplacer(pairs...)
	return l
}

// isDistinctive is true of a long word, and of any in a script that puts no spaces between words.
func isDistinctive(word string) bool {
	return utf8.RuneCountInString(word) >= distinctiveLength || strings.ContainsFunc(word, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	})
}

func (l wordList) hasWord(word string) bool {
	for _, prefix := range prefixes {
		if rest, found := strings.CutPrefix(word, prefix); found {
			if slices.ContainsFunc(suffixes, func(suffix string) bool { return l.words[strings.TrimSuffix(rest, suffix)] }) {
				return true
			}
		}
	}
	if l.innocent != nil {
		word = l.innocent.Replace(word)
	}
	return slices.ContainsFunc(l.inside, func(listed string) bool { return strings.Contains(word, listed) })
}

func (l wordList) hasPhrase(joined string) bool {
	return l.words[joined] && (utf8.RuneCountInString(joined) >= phraseLength || slices.Contains(l.inside, joined))
}
