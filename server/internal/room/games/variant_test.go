package games

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// reachable returns where runs of arrows lead from the cursor.
func reachable(e *entry.Entry) []cursor.Square {
	found := []cursor.Square{e.Cursor()}
	for i := 0; i < len(found); i++ {
		for d := cursor.Up; d <= cursor.Right; d++ {
			if to := e.Target(found[i], d, false); !slices.Contains(found, to) {
				found = append(found, to)
			}
		}
	}
	return found
}

// explore presses OK on all that the arrows reach, and Back after each. It
// counts how often each move is completed.
func explore(t *testing.T, e *entry.Entry, completed map[string]int) {
	path := slices.Clone(e.Path())
	for _, square := range reachable(e) {
		e.Point(square)
		if move, ok := e.Completes(); ok {
			completed[move.Name]++
			continue
		}
		e.OK()
		options, _ := e.Options()
		for range options {
			move, _ := e.Completes()
			completed[move.Name]++
			e.Arrow(cursor.Right, false)
		}
		if len(options) == 0 {
			if len(path) == 0 && e.Cursor() == square && len(e.Choices()) > 1 {
				t.Errorf("the cursor stayed on %s, where a second OK passes", square)
			}
			explore(t, e, completed)
		}
		if e.Back(false); !slices.Equal(e.Path(), path) || e.Cursor() != square {
			t.Fatalf("Back from %v and %s led to %v and %s", path, square, e.Path(), e.Cursor())
		}
	}
}

func TestEveryLegalMoveHasOneWayInByArrowsAndOK(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	var longest int
	for _, variant := range append(variants.Shipped(), variants.Shipped()[0], variants.Shipped()[0]) {
		game, _ := Library(nil).Start(&stored.Setup{Variant: variant})
		for turn := 0; turn < 40 && game.Result() == nil; turn++ {
			board, moves := game.Size(), game.Moves()
			board.Flipped = game.Mover() == Black
			completed := map[string]int{}
			explore(t, entry.New(board, moves, board.Seed()), completed)
			for _, move := range moves {
				if longest = max(longest, len(move.Steps)); completed[move.Name] != 1 || len(completed) != len(moves) {
					t.Fatalf("%s: %d ways to %s, and to %d of %d moves", game.Notation(), completed[move.Name], move.Name, len(completed), len(moves))
				}
			}
			game, _, _ = game.Play(moves[random.IntN(len(moves))].Name)
			game, _ = game.Pass()
		}
	}
	if longest < 4 {
		t.Errorf("the games had no move of over %d steps", longest)
	}
}
