// Package rulebook words a game's rules from its definition.
package rulebook

import (
	"slices"

	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var say = text.New

// pageLetters is how much English fits beside a board, with room for a longer language.
const pageLetters = 260

// Page is some sentences on one topic.
type Page struct {
	Title     text.Text
	Sentences []text.Text
}

// Pages returns all that is known of a game but its pieces' moves. The outline is nil for a game written in Go.
func Pages(rules *game.Rules, outline *games.Outline) []Page {
	var opening []text.Text
	if rules.About != "" {
		opening = append(opening, say("variant.about", rules.About))
	}
	opening = append(opening, say("rule.size", rules.Files, rules.Ranks))
	title := say("variant.name", rules.Name)
	if outline == nil {
		return paginate(title, opening)
	}
	return slices.Concat(
		paginate(title, append(opening, forBoth(outline, side.board)...)),
		paginate(say("rule.title#win"), forBoth(outline, side.wins)),
		paginate(say("rule.title#moves"), forBoth(outline, side.moves)),
		paginate(say("rule.title#draws"), forBoth(outline, side.draws)),
	)
}

func paginate(title text.Text, sentences []text.Text) (pages []Page) {
	room := 0
	for _, sentence := range sentences {
		letters := len(sentence.String())
		if letters > room {
			pages, room = append(pages, Page{Title: title}), pageLetters
		}
		last := &pages[len(pages)-1]
		last.Sentences, room = append(last.Sentences, sentence), room-letters
	}
	return pages
}

// forBoth says once what is true of both sides, and then what is true of only one.
func forBoth(outline *games.Outline, topic func(side) []text.Text) (all []text.Text) {
	white, black := topic(side{outline, false, true}), topic(side{outline, true, true})
	whiteAlone, blackAlone := topic(side{outline, false, false}), topic(side{outline, true, false})
	var exceptions []text.Text
	for i, sentence := range white {
		if has(black, sentence) {
			all = append(all, sentence)
		} else {
			exceptions = append(exceptions, say("rule.only#white", whiteAlone[i]))
		}
	}
	for i, sentence := range black {
		if !has(white, sentence) {
			exceptions = append(exceptions, say("rule.only#black", blackAlone[i]))
		}
	}
	return append(all, exceptions...)
}

func has(sentences []text.Text, sentence text.Text) bool {
	words := sentence.String()
	return slices.ContainsFunc(sentences, func(other text.Text) bool { return other.ID() == sentence.ID() && other.String() == words })
}
