package names

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

var (
	// A word is made of letters and of what can stand for them. Its parts end at a digit or a capital.
	wordPattern = regexp.MustCompile(`[\pL\pM\pN$@!|]+`)
	partPattern = regexp.MustCompile(`\p{Lu}*[\p{Ll}\p{Lo}\p{Lm}\pM]+|\p{Lu}+|\pN+`)

	// Unicode's table of look-alikes leaves small capitals as they are, and leads other scripts to them.
	smallCapitals = replacing("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋĸʟᴍʍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "abcdefghijkklmmnoprstuvwyz")
	leet          = replacing("013457$@!|", "oieastsaii")
	strokesAsL    = replacing("I1|", "lll")
	lookAlikes    = strings.NewReplacer("l", "i", "rn", "m", "vv", "w")
)

// replacing returns what replaces each character of from with its fellow in to.
func replacing(from, to string) *strings.Replacer {
	var pairs []string
	for i, r := range []rune(from) {
		pairs = append(pairs, string(r), to[i:i+1])
	}
	return strings.NewReplacer(pairs...)
}

// Key returns the same text for names that differ only in case, accents, spacing and look-alikes.
func Key(name string) string {
	return fold(strings.Join(wordPattern.FindAllString(unadorned(name), -1), ""))
}

// readings are the folded words that someone could see in a name.
type readings struct {
	words   []string
	phrases []string // neighbouring words, run together
}

func (r readings) has(list wordList) bool {
	return slices.ContainsFunc(r.words, list.hasWord) || slices.ContainsFunc(r.phrases, list.hasPhrase)
}

func readingsOf(name string) (r readings) {
	name = unadorned(name)
	for _, pattern := range []*regexp.Regexp{wordPattern, partPattern} {
		words := pattern.FindAllString(name, -1)
		for first, word := range words {
			r.words = append(r.words, spellings(word)...)
			for end := first + 2; end <= len(words); end++ {
				joined := strings.Join(words[first:end], "")
				if spelledOut := utf8.RuneCountInString(joined) == end-first; spelledOut {
					r.words = append(r.words, spellings(joined)...)
				} else {
					r.phrases = append(r.phrases, spellings(joined)...)
				}
			}
		}
	}
	return r
}

// spellings returns the ways to read one word.
func spellings(word string) []string {
	bare := strings.TrimRightFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	if bare == "" {
		return []string{fold(word)}
	}
	all := []string{fold(word), fold(bare), fold(asDrawn(word)), lookAlikes.Replace(fold(asDrawn(word)))}
	if bare != strings.ToUpper(bare) { // among capitals, an I is an I
		all = append(all, fold(strokesAsL.Replace(bare)))
	}
	for _, spelling := range all {
		all = append(all, shorten(spelling, 1), shorten(spelling, 2))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// unadorned takes away accents, joiners and letter styles, such as full width.
func unadorned(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if voicesKana := r == '\u3099' || r == '\u309a'; unicode.Is(unicode.Inherited, r) && !voicesKana {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

// fold returns a word in lower case and, as far as it looks like them, in Latin letters. A number stays a number.
func fold(word string) string {
	if !strings.ContainsFunc(word, unicode.IsLetter) {
		return word
	}
	return leet.Replace(strings.ToLower(asDrawn(cases.Fold().String(word))))
}

// asDrawn replaces each letter outside ASCII with the one that it looks like.
func asDrawn(word string) string {
	var drawn strings.Builder
	for _, r := range word {
		if r < utf8.RuneSelf {
			drawn.WriteRune(r)
		} else {
			drawn.WriteString(smallCapitals.Replace(unadorned(confusables.Skeleton(smallCapitals.Replace(string(r))))))
		}
	}
	return drawn.String()
}

// shorten cuts each run of three or more of a letter down to a length.
func shorten(word string, length int) string {
	var short strings.Builder
	for word != "" {
		r, size := utf8.DecodeRuneInString(word)
		rest := strings.TrimLeft(word, string(r))
		run := (len(word) - len(rest)) / size
		if run >= 3 {
			run = length
		}
		short.WriteString(word[:run*size])
		word = rest
	}
	return short.String()
}
