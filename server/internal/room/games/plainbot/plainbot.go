// Package plainbot plays any game by alpha-beta search over its evaluation, or
// else its pieces' values. It looks no further than the next roll. It is pure.
package plainbot

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/server/game"
)

const (
	// fixedWork is how many positions are searched when there is no clock.
	fixedWork = 2000
	// evenOdds is the lead, in hundredths of a pawn, that multiplies the odds of winning by e.
	evenOdds = 200
	// maxTurn ends the plan of a game whose turn never does.
	maxTurn = 256
)

// depths is in moves of either side.
var depths = map[bot.Level]int{bot.Easy: 1, bot.Medium: 2, bot.Hard: 4, bot.Expert: 12}

// Chance estimates side's chance of winning, from 0 to 1.
func Chance(rules *game.Rules, at game.Position, side game.Side) float64 {
	switch result := at.Result(); {
	case result.Ending == game.Ongoing:
		return estimate(rules, at, side)
	case result.Winner == game.Nobody:
		return 0.5
	case result.Winner == side:
		return 1
	default:
		return 0
	}
}

func estimate(rules *game.Rules, at game.Position, side game.Side) float64 {
	if evaluator, ok := at.(game.Evaluator); ok {
		return evaluator.Chance(side)
	}
	var worth [256]int // to White, by letter
	for _, piece := range rules.Pieces {
		worth[piece.Letter], worth[piece.Letter+'a'-'A'] = piece.Value, -piece.Value
	}
	lead := 0
	for rank := range rules.Ranks {
		for file := range rules.Files {
			lead += worth[at.At(game.Square{File: int8(file), Rank: int8(rank)})]
		}
	}
	if side == game.Black {
		lead = -lead
	}
	return 1 / (1 + math.Exp(-float64(lead)/evenOdds))
}

type search struct {
	rules   *game.Rules
	side    game.Side
	timeUp  func() bool
	stopped bool
	err     error
}

// Plan returns the moves that complete the mover's turn. It searches ever deeper
// until timeUp or, if that is nil, for a fixed amount of work.
func Plan(rules *game.Rules, at game.Position, level bot.Level, random *rand.Rand, timeUp func() bool) (plan []string, err error) {
	if work := 0; timeUp == nil {
		timeUp = func() bool { work++; return work > fixedWork }
	}
	for side := at.Mover(); at.Mover() == side && len(plan) < maxTurn; {
		moves := slices.Clone(at.Moves())
		if len(moves) == 0 {
			break
		}
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		s := search{rules: rules, side: side, timeUp: timeUp}
		name := s.choose(at, moves, depths[level])
		if s.err != nil {
			return nil, s.err
		}
		if at, err = at.Play(name); err != nil {
			return nil, err
		}
		plan = append(plan, name)
	}
	return plan, nil
}

// choose keeps the best move so far in front, so a search that is cut short
// still counts. The first round, one move deep, is never cut short.
func (s *search) choose(at game.Position, moves []game.Move, maxDepth int) string {
	for depth := 1; depth <= maxDepth && len(moves) > 1 && !s.stopped; depth++ {
		best := math.Inf(-1)
		for i, move := range moves {
			score := s.score(at, move, depth-1, best, math.Inf(1))
			if s.stopped {
				break
			}
			if score > best {
				best = score
				copy(moves[1:i+1], moves[:i])
				moves[0] = move
			}
		}
	}
	return moves[0].Name
}

// score returns what a move is worth to the searching side, looking depth moves beyond it.
func (s *search) score(before game.Position, move game.Move, depth int, alpha, beta float64) float64 {
	at, err := before.Play(move.Name)
	if err != nil {
		s.stopped, s.err = true, err
		return 0
	}
	if at.Result().Ending != game.Ongoing {
		// A win outweighs any estimate, and the sooner the more.
		return 0.5 + (Chance(s.rules, at, s.side)-0.5)*float64(2+depth)
	}
	var moves []game.Move
	if depth > 0 {
		s.stopped = s.stopped || s.timeUp()
		moves = at.Moves()
	}
	if len(moves) == 0 {
		return estimate(s.rules, at, s.side)
	}
	ours := at.Mover() == s.side
	for _, reply := range moves {
		if s.stopped || alpha >= beta {
			break
		}
		if score := s.score(at, reply, depth-1, alpha, beta); ours {
			alpha = max(alpha, score)
		} else {
			beta = min(beta, score)
		}
	}
	if ours {
		return alpha
	}
	return beta
}
