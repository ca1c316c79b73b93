// Package race is the smallest of board games, for tests: each side has a runner
// on a file of its own, and the first to reach the sixth rank wins.
package race

import (
	"errors"
	"fmt"

	"github.com/rollroom/rollroom/server/game"
)

const goal = 5

// Position is a race in which a runner goes one square or two.
type Position struct {
	Ranks [2]int8 // White's runner, then Black's
	Side  game.Side
	// Hook is told the name of each method that is called.
	Hook func(method string, at Position)
}

// Rules returns the game. The hook may be nil.
func Rules(id string, hook func(method string, at Position)) game.Rules {
	if hook == nil {
		hook = func(string, Position) {}
	}
	return game.Rules{
		ID: id, Name: "Race", Files: 2, Ranks: goal + 1, Pieces: []game.Piece{{Letter: 'R', Name: "Runner"}},
		Start: func(text string) (game.Position, error) {
			p := Position{Side: game.White, Hook: hook}
			if _, err := fmt.Sscan(text, &p.Ranks[0], &p.Ranks[1], &p.Side); err != nil && text != "" {
				return nil, err
			}
			hook("Start", p)
			return p, nil
		},
	}
}

func (p Position) String() string {
	p.Hook("String", p)
	return fmt.Sprint(p.Ranks[0], p.Ranks[1], p.Side)
}

// At implements game.Position.
func (p Position) At(square game.Square) byte {
	if p.Hook("At", p); p.Ranks[square.File] == square.Rank {
		return "Rr"[square.File]
	}
	return 0
}

// Mover implements game.Position.
func (p Position) Mover() game.Side {
	p.Hook("Mover", p)
	return p.Side
}

// Result implements game.Position.
func (p Position) Result() game.Result {
	p.Hook("Result", p)
	for i, rank := range p.Ranks {
		if rank == goal {
			return game.Result{Winner: game.White + game.Side(i), Ending: game.ByRule}
		}
	}
	return game.Result{}
}

// Moves implements game.Position.
func (p Position) Moves() (moves []game.Move) {
	p.Hook("Moves", p)
	from := game.Square{File: int8(p.Side - game.White), Rank: p.Ranks[p.Side-game.White]}
	for rank := from.Rank + 1; rank <= min(from.Rank+2, goal) && max(p.Ranks[0], p.Ranks[1]) < goal; rank++ {
		to := game.Square{File: from.File, Rank: rank}
		moves = append(moves, game.Move{Name: to.String(), Steps: []game.Step{{Square: from}, {Square: to}}})
	}
	return moves
}

// Play implements game.Position. A move is named by its destination.
func (p Position) Play(name string) (game.Position, error) {
	p.Hook("Play", p)
	for _, move := range p.Moves() {
		if move.Name == name {
			p.Ranks[p.Side-game.White], p.Side = move.Steps[1].Square.Rank, p.Side.Other()
			return p, nil
		}
	}
	return nil, errors.New("there is no such move")
}
