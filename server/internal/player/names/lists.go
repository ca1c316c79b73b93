package names

import (
	"slices"
	"strings"

	goaway "github.com/TwiN/go-away"

	"github.com/rollroom/rollroom/bot"
)

// The offensive words are go-away's. Its own matcher is made for chat, and would
// refuse Dickens and Yamashita, so only its lists are used.
var (
	slurs     = newWordList(goaway.DefaultFalseNegatives, isDistinctive)
	profanity = newWordList(slices.Concat(goaway.DefaultProfanities, moreProfanity), func(word string) bool {
		return isDistinctive(word) || slices.Contains(shortButDistinctive, word)
	}).except(innocent)

	moreProfanity       = strings.Fields("bullshit faggot hitler kkk shithead shitty wanker")
	shortButDistinctive = strings.Fields("bitch cunt dildo fuck jizz nigga penis pussy whore")
	innocent            = slices.Concat(goaway.DefaultFalsePositives,
		strings.Fields("debugger niggard peniston prince pussycat swanker vince whitler"))

	staff = newWordList(strings.Fields("admin administrator mod moderator official operator rollroom staff support sysop system"),
		func(word string) bool { return word == "administrator" || word == "moderator" || word == "rollroom" })

	bots = newWordList(botNames(), func(string) bool { return false })
)

// A listed word is still itself with one of these before it, after it, or both.
var (
	prefixes = append(strings.Fields("big dumb eat fat game holy jack my real site suck sys the x xx xxx"), "")
	suffixes = append(strings.Fields("s face hat head hole licker lover sucker team wipe x xx xxx"), "")
)

func botNames() (names []string) {
	for _, level := range bot.Ladder() {
		names = append(names, level.String()+" bot")
	}
	return names
}

// isInnocentPhrase reports whether a whole name is a known exception, such as "Dick Van Dyke".
func isInnocentPhrase(name string) bool { return slices.Contains(innocent, Key(name)) }
