package text

import (
	"strings"
	"sync"
)

// Some names reach the catalogue as English words, because that is how they are kept: a
// seat's in every stored game since release 1, and a game's or a piece's in a variant's
// file. These tables must stay for them.
var (
	seatNames = sync.OnceValue(func() glossary {
		g := glossaryOf("seat.", "side.white", "side.black")
		for _, level := range entriesOf("bot.") {
			if strings.Count(level.key, ".") == 1 {
				g[English.fill(catalogue["seat.bot"], []string{level.pattern})] = New("seat.bot", Text{entry: level})
			}
		}
		return g
	})
	gameWords  = sync.OnceValue(func() glossary { return glossaryOf("builtin.") })
	pieceWords = sync.OnceValue(func() glossary { return glossaryOf("piece.") })

	// programLabel ends the name of a player who is a program.
	programLabel = sync.OnceValue(func() string { return English.fill(catalogue["seat.program"], []string{""}) })
)

// glossary has texts by their English wording.
type glossary map[string]Text

// glossaryOf gathers the entries without arguments whose keys have those prefixes.
func glossaryOf(prefixes ...string) glossary {
	g := glossary{}
	for _, prefix := range prefixes {
		for _, e := range entriesOf(prefix) {
			if len(e.params) == 0 {
				g[e.pattern] = Text{entry: e}
			}
		}
	}
	return g
}

// SeatName translates a name that the server gave, such as a bot's, and returns any other as it is.
func (l *Language) SeatName(name string) string {
	if l == English {
		return name
	}
	if t, known := seatNames()[name]; known {
		return l.wording(t)
	}
	if own, labelled := strings.CutSuffix(name, programLabel()); labelled && own != "" {
		return l.wording(New("seat.program", own))
	}
	return name
}

// GameWords translates the name or the description of a built-in game or piece, and returns any other as it is.
func (l *Language) GameWords(words string) string {
	if t, known := gameWords()[words]; known && l != English {
		return l.wording(t)
	}
	return words
}

// piece translates a piece's name, which English has in lower case within a sentence.
func (l *Language) piece(english string) string {
	if t, known := pieceWords()[english]; known {
		return l.wording(t)
	}
	for name, t := range gameWords() {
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
		return l.piece(arg)
	case e.id == "variant.name":
		return l.GameWords(arg)
	}
	switch param {
	case "name", "who", "white", "black", "loser":
		return l.SeatName(arg)
	case "game", "about":
		return l.GameWords(arg)
	case "piece", "victim":
		return l.piece(arg)
	}
	return arg
}
