package games

import (
	"strings"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	"github.com/rollroom/rollroom/internal/fairy"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// The options that confirm a move made by choosing one square twice.
const (
	ConfirmPass     = "=pass"
	ConfirmCastling = "=castling"
)

const royalLanding = 20_000

func (v *variantGame) Moves() []entry.Move {
	entries, board := v.game.Entries(), v.game.Position().Board()
	moves := make([]entry.Move, len(entries))
	for i, e := range entries {
		first := e.Initial() && !e.Castling()
		move := entry.Move{Name: e.Name, Castling: e.Castling(), First: first, DoubleStep: first}
		for _, square := range e.Clicks {
			move.Steps = append(move.Steps, entry.Step{Square: cursor.Square{File: int8(square.File()), Rank: int8(square.Rank())}})
		}
		for _, square := range board.Captures(e.Move) {
			move.Capture += v.landingValue(board.At(square))
		}
		var option string
		if option, move.Confirm = v.optionOf(e); option != "" {
			move.Steps = append(move.Steps, entry.Step{Square: move.Steps[len(move.Steps)-1].Square, Option: option})
		}
		moves[i] = move
	}
	return moves
}

func (v *variantGame) landingValue(victim fairy.Piece) int {
	if v.game.Position().Variant().Royal(victim) {
		return royalLanding
	}
	return v.kind(victim).Value
}

func (v *variantGame) optionOf(e fairy.Entry) (option string, confirm bool) {
	stays := e.Clicks[1] == e.From() && e.Clicks[len(e.Clicks)-1] == e.From()
	switch {
	case e.Promotion() != 0:
		return v.nameOf(e.Promotion()), false
	case stays && e.Castling():
		return ConfirmCastling, true
	case stays:
		return ConfirmPass, true
	default:
		return "", false
	}
}

func (v *variantGame) kind(piece fairy.Piece) *fairy.Kind {
	return v.game.Position().Variant().Kind(piece)
}

func (v *variantGame) nameOf(piece fairy.Piece) string { return strings.ToLower(v.kind(piece).Name) }

// maxSpokenVictims keeps a view small, whatever a move takes.
const maxSpokenVictims = 3

// describe tells a client how to animate a move that is about to be played.
func (v *variantGame) describe(name string, move fairy.Move) Action {
	board := v.game.Position().Board()
	slide := func(from, to fairy.Square) *pb.Slide {
		return &pb.Slide{Piece: string(board.At(from).Letter()), From: from.String(), To: to.String()}
	}
	action := &pb.Action{Name: name, Slides: []*pb.Slide{slide(move.From(), move.To())}}
	for _, square := range v.kind(board.At(move.From())).Movement.Path(board, move) {
		action.Slides[0].Path = append(action.Slides[0].Path, square.String())
	}
	var victims []text.Text
	for _, square := range board.Captures(move) {
		action.Captures = append(action.Captures, &pb.Capture{Piece: string(board.At(square).Letter()), Square: square.String()})
		victims = append(victims, text.New("piece.on", v.nameOf(board.At(square)), square))
	}
	if len(victims) > maxSpokenVictims {
		victims = append(victims[:maxSpokenVictims], text.New("list.more"))
	}

	mover := pieceOf(v.Mover(), v.nameOf(board.At(move.From())))
	from, to := move.From().String(), move.To().String()
	var spoken text.Text
	switch {
	case move.Castling():
		spoken = text.New("action.castling", mover, to)
	case len(victims) > 0:
		spoken = text.New("action.taking", mover, from, to, text.And(victims))
	case from == to:
		spoken = text.New("action.pass", mover)
	default:
		spoken = text.New("action.move", mover, from, to)
	}
	if start, end, carries := move.Carried(); carries {
		if action.Slides = append(action.Slides, slide(start, end)); !move.Castling() {
			spoken = text.New("action.unload", spoken, v.nameOf(board.At(start)), end.String())
		}
	}
	if move.Promotion() != 0 {
		spoken = text.New("action.promotion#variant", spoken, v.nameOf(move.Promotion()))
	}
	return Narrated(action, spoken)
}
