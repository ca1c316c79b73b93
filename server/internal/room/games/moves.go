package games

import (
	"cmp"
	"slices"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	"github.com/rollroom/rollroom/engine"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// landingValue ranks captures for the cursor, which lands on the highest.
var landingValue = [...]int{
	engine.Pawn: 1, engine.Knight: 3, engine.Bishop: 3, engine.Rook: 5, engine.Queen: 9, engine.King: 100,
}

func (d *diceChess) Moves() []entry.Move {
	actions := d.game.Actions(nil)
	// Promotions are offered from the queen down.
	slices.SortStableFunc(actions, func(a, b engine.Action) int { return cmp.Compare(b.Promotion(), a.Promotion()) })

	moves, pairs := make([]entry.Move, len(actions)), make([][2]entry.Step, len(actions))
	for i, action := range actions {
		from, to := action.From(), action.To()
		pairs[i] = [2]entry.Step{{Square: cursorSquare(from)}, {Square: cursorSquare(to)}}
		steps := pairs[i][:]
		if kind := action.Promotion(); kind != 0 {
			steps = append(steps, entry.Step{Square: cursorSquare(to), Option: kind.String()})
		}
		moves[i] = entry.Move{
			Name:       action.String(),
			Steps:      steps,
			Capture:    landingValue[d.game.At(d.victimSquare(action)).Kind],
			DoubleStep: d.game.At(from).Kind == engine.Pawn && apart(from.Rank(), to.Rank()) == 2,
			Castling:   d.castles(action),
		}
	}
	return moves
}

// describe tells a client how to animate an action that is about to be played.
func (d *diceChess) describe(action engine.Action) Action {
	from, to := action.From(), action.To()
	piece := d.game.At(from)
	mover := pieceOf(d.Mover(), kindName(piece.Kind))
	described := &pb.Action{Name: action.String(), Slides: []*pb.Slide{d.slide(from, to)}}
	spoken := text.New("action.move", mover, from, to)
	at := d.victimSquare(action)
	if victim := d.game.At(at); victim.Kind != 0 {
		described.Captures = []*pb.Capture{{Piece: letter(victim), Square: at.String()}}
		spoken = text.New("action.capture", mover, from, kindName(victim.Kind), at)
	}
	if kind := action.Promotion(); kind != 0 {
		spoken = text.New("action.promotion", spoken, kindName(kind))
	}
	if d.castles(action) {
		corner := 0
		if to.File() > from.File() {
			corner = 7
		}
		rook := d.slide(square(corner, from.Rank()), square((from.File()+to.File())/2, from.Rank()))
		described.Slides = append(described.Slides, rook)
		spoken = text.New("action.castling", mover, to)
	}
	return Narrated(described, spoken)
}

func kindName(kind engine.Kind) text.Text { return text.New("piece." + kind.String()) }

// pieceOf names a side's piece. The name is a text, or a designer's own word.
func pieceOf(side game.Side, name any) text.Text {
	if side == game.Black {
		return text.New("piece.black", name)
	}
	return text.New("piece.white", name)
}

// victimSquare is the destination, except en passant.
func (d *diceChess) victimSquare(action engine.Action) engine.Square {
	from, to := action.From(), action.To()
	if d.game.At(from).Kind == engine.Pawn && from.File() != to.File() && d.game.At(to).Kind == 0 {
		return square(to.File(), from.Rank())
	}
	return to
}

func (d *diceChess) castles(action engine.Action) bool {
	return d.game.At(action.From()).Kind == engine.King && apart(action.From().File(), action.To().File()) == 2
}

func (d *diceChess) slide(from, to engine.Square) *pb.Slide {
	return &pb.Slide{Piece: letter(d.game.At(from)), From: from.String(), To: to.String()}
}

func square(file, rank int) engine.Square { return engine.Square(rank*8 + file) }

func cursorSquare(s engine.Square) cursor.Square {
	return cursor.Square{File: int8(s.File()), Rank: int8(s.Rank())}
}

func letter(piece engine.Piece) string { return string(piece.Letter()) }

func apart(a, b int) int { return max(a-b, b-a) }
