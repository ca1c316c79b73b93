package fairybot

import (
	"math"
	"slices"

	"github.com/rollroom/rollroom/engine/fairy"
)

const (
	royalValue = 100_000
	// evenOdds is the lead, in hundredths of a pawn, that multiplies the odds of winning by e.
	evenOdds = 350
)

// balance is how far ahead the side to move is, in hundredths of a pawn.
func balance(p *fairy.Position) (lead int) {
	for square, piece := range p.Board().Pieces() {
		worth := value(p, piece) + placement(p, square, piece)
		if piece.Black() != p.BlackToMove() {
			worth = -worth
		}
		lead += worth
	}
	return lead
}

// Chance estimates the chance of the side to move. It sees a win on the next move
// of either side, and otherwise plays out the captures at hand.
func Chance(p *fairy.Position) float64 {
	switch {
	case winsAtOnce(p):
		return 1
	case losesAtOnce(p):
		return 0
	}
	const work = 50
	tried := 0
	s := search{exchanges: 2, timeUp: func() bool { tried++; return tried > work }}
	lead := s.score(p, 0, -2*won, 2*won)
	if s.stopped {
		lead = balance(p)
	}
	return 1 / (1 + math.Exp(-float64(lead)/evenOdds))
}

// winsAtOnce reports whether the side to move can mate, or take the royal piece.
func winsAtOnce(p *fairy.Position) bool {
	return slices.ContainsFunc(p.Moves(), func(move fairy.Move) bool {
		next := p.After(move)
		return next.Beaten() && len(next.Moves()) == 0
	})
}

// losesAtOnce reports whether every move of the side to move allows that.
func losesAtOnce(p *fairy.Position) bool {
	moves := p.Moves()
	return len(moves) > 0 && !slices.ContainsFunc(moves, func(move fairy.Move) bool {
		next := p.After(move)
		return !winsAtOnce(&next)
	})
}

func value(p *fairy.Position, piece fairy.Piece) int {
	if p.Variant().Royal(piece) {
		return royalValue
	}
	return p.Variant().Kind(piece).Value
}

// placement sends pawns forwards, and the other pieces but the king to the centre.
func placement(p *fairy.Position, square fairy.Square, piece fairy.Piece) int {
	files, ranks := p.Board().Size()
	inwards := func(at, of int) int { return min(at, of-1-at) }
	central := inwards(square.File(), files)
	switch {
	case p.Variant().Royal(piece):
		return 0
	case !p.Variant().Kind(piece).Promotes():
		return 5 * (central + inwards(square.Rank(), ranks))
	case piece.Black():
		return (3 + central) * (ranks - 1 - square.Rank())
	default:
		return (3 + central) * square.Rank()
	}
}

// gain is the material that a move wins at once.
func gain(p *fairy.Position, move fairy.Move) (total int) {
	for _, square := range p.Board().Captures(move) {
		if victim := p.Board().At(square); victim.Black() == p.BlackToMove() {
			total -= value(p, victim)
		} else {
			total += value(p, victim)
		}
	}
	if becomes := move.Promotion(); becomes != 0 {
		total += value(p, becomes)
	}
	return total
}
