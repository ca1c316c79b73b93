package games

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// nameOf returns the lower-case name of either side's piece, or "" if there is none.
func (o *outsider) nameOf(letter byte) string {
	for _, piece := range o.Pieces {
		if letter == piece.Letter || letter == piece.Letter+'a'-'A' {
			return strings.ToLower(piece.Name)
		}
	}
	return ""
}

// narrate works out what a move did from its steps and the two boards.
func (s *snapshot) narrate(name string, next game.Position) Action {
	steps := s.moves[slices.IndexFunc(s.moves, named(name))].Steps
	if steps[len(steps)-1].Option != "" {
		steps = steps[:len(steps)-1]
	}
	from, to := steps[0].Square, steps[len(steps)-1].Square
	moved, landed := s.At(from), next.At(to)
	action := &pb.Action{Name: name, Slides: []*pb.Slide{{From: from.String(), To: to.String()}}}
	if letter := cmp.Or(moved, landed); letter != 0 {
		action.Slides[0].Piece = string(letter)
	}

	var victims []text.Text
	for i, letter := range s.cells {
		at := game.Square{File: int8(i % s.of.Files), Rank: int8(i / s.of.Files)}
		if letter != 0 && at != from && (at == to && moved != 0 || next.At(at) == 0) {
			action.Captures = append(action.Captures, &pb.Capture{Piece: string(letter), Square: at.String()})
			victims = append(victims, text.New("piece.on", s.of.nameOf(letter), at.String()))
		}
	}
	if len(victims) > maxSpokenVictims {
		victims = append(victims[:maxSpokenVictims], text.New("list.more"))
	}

	var spoken text.Text
	switch mover := pieceOf(s.mover, s.of.nameOf(moved)); {
	case moved == 0 && landed != 0:
		spoken = text.New("action.drop", pieceOf(s.mover, s.of.nameOf(landed)), to.String())
	case moved == 0 || from == to && len(victims) == 0:
		spoken = text.New("action.pass", text.Side(pb.Side(s.mover)))
	case len(victims) > 0:
		spoken = text.New("action.taking", mover, from.String(), to.String(), text.And(victims))
	default:
		spoken = text.New("action.move", mover, from.String(), to.String())
	}
	if moved != 0 && landed != 0 && landed != moved {
		spoken = text.New("action.promotion#variant", spoken, s.of.nameOf(landed))
	}
	return Narrated(action, spoken)
}
