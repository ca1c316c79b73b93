package text

import (
	"cmp"
	"slices"
	"strings"
)

// ShortBytes is a length that Shorten never cuts. It holds any code or number.
const ShortBytes = 24

// Clip cuts words to at most limit bytes.
func Clip(words string, limit int) string {
	const ellipsis = "…"
	if len(words) <= limit {
		return words
	}
	return strings.ToValidUTF8(words[:limit-len(ellipsis)], "") + ellipsis
}

// Shorten cuts the longest of some strings, again and again, until they are no longer too large or all are short.
func Shorten(words []*string, tooLarge func() bool) {
	for len(words) > 0 && tooLarge() {
		longest := slices.MaxFunc(words, func(a, b *string) int { return cmp.Compare(len(*a), len(*b)) })
		if len(*longest) <= ShortBytes {
			return
		}
		*longest = Clip(*longest, len(*longest)*7/8)
	}
}
