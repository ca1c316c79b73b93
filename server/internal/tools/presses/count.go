package presses

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/tools/arena"
)

// Study is some seeded games of a player against itself, and the strategies to enter them with.
type Study struct {
	Player     arena.Player
	Games      int
	Seed       uint64
	Strategies []Strategy
	// HotSeat has both sides share a cursor, on a board that is not turned.
	// Otherwise each has its own, and sees the board from its own side.
	HotSeat bool
}

// Result is what a study counted.
type Result struct {
	// Turns counts the rolls that allowed an action, and Passes the others.
	Games, Turns, Passes, Actions int
	// Rows has one for each strategy.
	Rows []Row

	turnsSquared float64 // summed over games
}

// Row is the cost of all the games under one strategy.
type Row struct {
	Strategy Strategy
	Cost     Cost

	totalSquared, totalByTurns float64 // summed over games
}

// Margin returns half the width of a 95% interval for a row's presses a turn.
// Games are the independent samples. It is 0 for a single game.
func (r *Result) Margin(row Row) float64 {
	if r.Games < 2 {
		return 0
	}
	mean, games := float64(row.Cost.Total())/float64(r.Turns), float64(r.Games)
	residuals := row.totalSquared - 2*mean*row.totalByTurns + mean*mean*r.turnsSquared
	return 1.96 * math.Sqrt(max(0, residuals)*games/(games-1)) / float64(r.Turns)
}

// Run plays the games, and calls progress after each.
func (s *Study) Run(ctx context.Context, progress func(games int)) (*Result, error) {
	result := &Result{Rows: make([]Row, len(s.Strategies))}
	for deal := range s.Games {
		costs, before := make([]Cost, len(s.Strategies)), result.Turns
		replay := replay{hotSeat: s.HotSeat, visit: func(a *action) {
			result.Actions++
			for i, strategy := range s.Strategies {
				costs[i].add(a.cost(strategy))
			}
		}}
		game, err := arena.Play(ctx, s.Player, s.Player, s.Seed, uint64(deal), func(game engine.Game, turn []engine.Action) {
			if len(turn) == 0 {
				result.Passes++
				return
			}
			result.Turns++
			replay.turn(game, turn)
		})
		if err != nil {
			return nil, err
		}
		if game.Forfeit != nil {
			return nil, fmt.Errorf("the player forfeits game %d: %w", deal+1, game.Forfeit)
		}

		turns := float64(result.Turns - before)
		result.Games++
		result.turnsSquared += turns * turns
		for i, cost := range costs {
			row, total := &result.Rows[i], float64(cost.Total())
			row.Strategy = s.Strategies[i]
			row.Cost.add(cost)
			row.totalSquared += total * total
			row.totalByTurns += total * turns
		}
		progress(result.Games)
	}
	return result, nil
}

// replay follows the cursors through one game, as a table does.
type replay struct {
	hotSeat bool
	visit   func(*action)
	left    [2]*cursor.Square // where each side's last action ended
}

// turn visits the actions of a legal turn, with the moves that the server would offer.
func (r *replay) turn(rolled engine.Game, turn []engine.Action) {
	side := rolled.Mover()
	if r.hotSeat {
		side = engine.White
	}
	game, err := games.DiceChess(rolled.DFEN())
	for _, played := range turn {
		if err != nil {
			panic(fmt.Errorf("presses: cannot replay %v from %s: %w", turn, rolled.DFEN(), err))
		}
		board, moves := game.Size(), game.Moves()
		board.Flipped = side == engine.Black
		if r.left[side] == nil {
			r.left[side] = new(board.Seed())
		}
		move := moves[slices.IndexFunc(moves, func(m entry.Move) bool { return m.Name == played.String() })]
		r.visit(newAction(board, moves, move, *r.left[side]))
		r.left[side] = &move.Steps[1].Square
		game, _, err = game.Play(move.Name)
	}
}
