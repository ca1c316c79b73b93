package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Some of the catalogue's words come back to it as plain English strings: a seat's
// name from a stored game, a piece's from a variant's file, and the parts of a move
// from a room, which may be of release 1. A glossary knows them again.

// glossary finds the text that an English string was worded from.
type glossary struct {
	whole   map[string]Text
	phrases []phrase // the first that matches is taken
}

// phrase is an entry with arguments, and an expression that captures them.
type phrase struct {
	entry *entry
	form  *regexp.Regexp
}

var (
	seatNames = sync.OnceValue(func() glossary {
		g := glossaryOf("seat.", "side.white", "side.black")
		g.phrases = []phrase{phraseOf(catalogue["seat.program"])} // any other could be a player's own name
		for _, level := range entriesOf("bot.") {
			if strings.Count(level.key, ".") == 1 {
				g.whole[English.fill(catalogue["seat.bot"], []string{level.pattern})] = New("seat.bot", Text{entry: level})
			}
		}
		return g
	})
	gameWords  = sync.OnceValue(func() glossary { return glossaryOf("builtin.") })
	pieceWords = sync.OnceValue(func() glossary { return glossaryOf("list.", "piece.") })
	moveWords  = sync.OnceValue(func() glossary { return glossaryOf("action.") })
)

// glossaryOf gathers the entries whose keys have those prefixes. A phrase that
// can hold a whole move is tried before the others.
func glossaryOf(prefixes ...string) glossary {
	g := glossary{whole: map[string]Text{}}
	for _, prefix := range prefixes {
		for _, e := range entriesOf(prefix) {
			switch {
			case len(e.params) == 0:
				g.whole[e.pattern] = Text{entry: e}
			case slices.Contains(e.params, "move"):
				g.phrases = slices.Insert(g.phrases, 0, phraseOf(e))
			default:
				g.phrases = append(g.phrases, phraseOf(e))
			}
		}
	}
	return g
}

func phraseOf(e *entry) phrase {
	words := paramPattern.Split(e.pattern, -1)
	form := "^" + regexp.QuoteMeta(words[0])
	for i, param := range e.params {
		capture := `(.+)`
		if param == "from" || param == "to" || param == "square" {
			capture = `([a-z]\d+)`
		}
		form += capture + regexp.QuoteMeta(words[i+1])
	}
	return phrase{e, regexp.MustCompile(form + "$")}
}

// translate returns a string that the glossary does not know as it is.
func (g glossary) translate(l *Language, english string) (translated string, known bool) {
	if t, known := g.whole[english]; known {
		return l.Word(t).GetText(), true
	}
	for _, p := range g.phrases {
		if match := p.form.FindStringSubmatch(english); match != nil {
			return l.Word(withArgs(p.entry, match[1:])).GetText(), true
		}
	}
	return english, false
}

// SeatName translates a name that the server gave, such as a bot's, and returns any other as it is.
func (l *Language) SeatName(name string) string {
	if l != English {
		name, _ = seatNames().translate(l, name)
	}
	return name
}

// GameWords translates the name or the description of a built-in game or piece, and returns any other as it is.
func (l *Language) GameWords(words string) string {
	if l != English {
		words, _ = gameWords().translate(l, words)
	}
	return words
}

// pieces translates the pieces of a sentence, in which English has their names in lower case.
func (l *Language) pieces(english string) string {
	if translated, known := pieceWords().translate(l, english); known {
		return translated
	}
	for name, t := range gameWords().whole {
		if english == name || strings.EqualFold(english, name) && l.capitalisesNouns() {
			return l.Word(t).GetText()
		} else if strings.EqualFold(english, name) {
			return strings.ToLower(l.Word(t).GetText())
		}
	}
	return english
}

// capitalisesNouns holds for German.
func (l *Language) capitalisesNouns() bool {
	pawn := l.Word(New("piece.pawn")).GetText()
	return pawn != strings.ToLower(pawn)
}

// translateArg picks a glossary by what an argument stands for. What players and operators wrote has none.
func (l *Language) translateArg(e *entry, param, arg string) string {
	switch {
	case l == English || e.id == "tournament.name" || e.id == "wall.title":
		return arg
	case e.id == "pieces.name":
		return l.pieces(arg)
	case e.id == "variant.name":
		return l.GameWords(arg)
	}
	switch param {
	case "name", "who", "white", "black", "loser":
		return l.SeatName(arg)
	case "game", "about":
		return l.GameWords(arg)
	case "piece", "victim", "victims", "first", "last":
		return l.pieces(arg)
	case "move":
		arg, _ = moveWords().translate(l, arg)
	}
	return arg
}
