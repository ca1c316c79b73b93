package rulebook

import (
	"strings"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// side words the rules as they are for White or for Black.
type side struct {
	*games.Outline
	black bool
	// jointly has squares named for both sides at once, so that mirrored rules read alike.
	jointly bool
}

// squares names the region that a function gives for the side.
func (s side) squares(of func(black bool) fairy.Region) text.Text {
	return s.places(func(black bool) string {
		return strings.NewReplacer(" ", ", ", "-", "–").Replace(of(black).String())
	})
}

func (s side) places(of func(black bool) string) text.Text {
	if white, black := of(false), of(true); s.jointly && white != black && white != "" && black != "" {
		return say("rule.squares#both", white, black)
	}
	return say("rule.squares", of(s.black))
}

func (s side) piece(letter byte) text.Text {
	for _, kind := range s.Kinds {
		if kind.Letter == letter {
			return nameOf(kind)
		}
	}
	return say("pieces.name", string(letter))
}

func (s side) pieces(letters string) (names []text.Text) {
	for _, letter := range []byte(letters) {
		names = append(names, s.piece(letter))
	}
	return names
}

func nameOf(kind *fairy.Kind) text.Text { return say("pieces.name", kind.Name) }

// owned returns the kinds that the side starts with, or can promote to.
func (s side) owned() (kinds []*fairy.Kind) {
	owns := map[*fairy.Kind]bool{}
	var add func(fairy.Piece)
	add = func(piece fairy.Piece) {
		if kind := s.Kind(piece); !owns[kind] {
			owns[kind] = true
			for _, becomes := range kind.Promotions(s.black) {
				add(becomes)
			}
		}
	}
	for _, piece := range s.Start().Position().Board().Pieces() {
		if piece.Black() == s.black {
			add(piece)
		}
	}
	for _, kind := range s.Kinds {
		if owns[kind] {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// anyOf joins one or more names, as in "Queen, Rook or Knight".
func anyOf(names []text.Text) text.Text {
	list := names[0]
	for i, name := range names[1:] {
		if i == len(names)-2 {
			list = say("rule.list#or", list, name)
		} else {
			list = say("rule.list#comma", list, name)
		}
	}
	return list
}

// result ends a sentence that starts "A side that".
func result(outcome fairy.Outcome) text.Text {
	switch outcome {
	case fairy.Won:
		return say("rule.result#win")
	case fairy.Lost:
		return say("rule.result#loss")
	default:
		return say("rule.result#draw")
	}
}

// sentences collects those that apply.
type sentences []text.Text

func (s *sentences) add(sentence ...text.Text) { *s = append(*s, sentence...) }

func (s *sentences) addIf(applies bool, sentence text.Text) {
	if applies {
		s.add(sentence)
	}
}
