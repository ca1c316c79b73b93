package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/game/gametest"
	"github.com/rollroom/rollroom/server/internal/room/games/plainbot"
)

const (
	// White's man on c1 must take two, by either of two ways.
	fork = ".......k/......../......../......../...m.m../......../...m..../..M..... w 0"
	// White's king on c1 can go round four men, and come back.
	ring = ".......k/......../......../......../.m.m..../......../.m.m..../..K..... w 0"
	// White's man on b6 is crowned on d8, and may not go on over e7.
	crowning = "......../..m.m.../.M....../......../......../......../......../........ w 0"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestContract(t *testing.T) { gametest.Run(t, draughts, fork, ring, crowning) }

func count(at game.Position, depth int) (total int) {
	if depth == 1 {
		return len(at.Moves())
	}
	for _, move := range at.Moves() {
		total += count(must(at.Play(move.Name)), depth-1)
	}
	return total
}

func TestMoveCounts(t *testing.T) {
	for i, want := range []int{7, 49, 302, 1469, 7361, 36768, 179740} {
		if got := count(must(parse("")), i+1); got != want {
			t.Errorf("depth %d: got %d, want %d", i+1, got, want)
		}
	}
}

func TestJumps(t *testing.T) {
	for text, want := range map[string][]string{
		fork: {"c1e3c5", "c1e3g5"}, ring: {"c1a3c5e3c1", "c1e3c5a3c1"}, crowning: {"b6d8"},
	} {
		var got []string
		for _, move := range must(parse(text)).Moves() {
			got = append(got, move.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	if got := must(must(parse(crowning)).Play("b6d8")).At(game.Square{File: 3, Rank: 7}); got != 'K' {
		t.Errorf("d8 holds %q", got)
	}
}

func TestAStrongerBotWins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, strong := range []game.Side{game.White, game.Black} {
		at, levels := must(parse("")), map[game.Side]bot.Level{strong: bot.Hard, strong.Other(): bot.Easy}
		for at.Result().Ending == game.Ongoing {
			at = must(at.Play(must(plainbot.Plan(&draughts, at, levels[at.Mover()], random, nil))[0]))
		}
		if at.Result().Winner != strong {
			t.Errorf("side %d was the stronger, and the game ended %+v at %s", strong, at.Result(), at)
		}
	}
}
