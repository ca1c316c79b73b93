package stockfish

import (
	"regexp"
	"slices"
	"strings"
)

const maxTitle = 24

// idParts are a board's size, a number, or letters up to the next capital.
var idParts = regexp.MustCompile(`\d+x\d+|\d+d\b|\d+|[A-Z]+[a-z]*|[a-z]+`)

// smallWords stay in lower case within a title.
var smallWords = strings.Fields("a and in of the to vs")

// titleWords are those that ids run together. A longer one comes before any that it starts with.
var titleWords = strings.Fields(`kings king queens queen rooks rook bishops bishop knights knight pawns pawn
	amazon archbishop cannon camel centaur chancellor dragon elephant grasshopper nightrider wazir zebra
	antichess chess giveaway shatranj makruk xiangqi shogi capablanca gothic berolina horde orda empire atomic crazyhouse
	checkmate checks check mate stalemate capture castling castle extinction kamikaze massacre racing race torpedo
	advanced anti army all back big board coffee corner crowded double down fast forward game grand great half hill indian
	little los alamos mini micro mirror no only rank royal semi simple single small square super triple upside war ways wide
	one two three four five sixth six and a of the vs`)

// title makes "Kamikaze Rooks" of "kamikazerooks", and "4x5 Chess" of "4x5chess", within the limit of a name.
func title(id string) string {
	var words []string
	for _, part := range idParts.FindAllString(id[:min(len(id), 2*maxTitle)], -1) {
		if known := splitWords(part); known != nil {
			words = append(words, known...)
		} else {
			words = append(words, part)
		}
	}
	if words == nil {
		return "Variant"
	}
	for i, word := range words {
		if i == 0 || !slices.Contains(smallWords, word) {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	name := strings.Join(words, " ")
	return strings.TrimSpace(name[:min(len(name), maxTitle)])
}

// splitWords returns nil unless all of the text is titleWords, so that an unknown name stays whole.
func splitWords(text string) []string {
	splits := make([][]string, len(text)+1) // of the text from each place on
	splits[len(text)] = []string{}
	for at := len(text) - 1; at >= 0; at-- {
		for _, word := range titleWords {
			if strings.HasPrefix(text[at:], word) && splits[at+len(word)] != nil {
				splits[at] = append([]string{word}, splits[at+len(word)]...)
				break
			}
		}
	}
	return splits[0]
}
