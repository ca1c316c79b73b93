package main

import (
	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/search"
	"github.com/rollroom/rollroom/bot/internal/selfplay"
	"github.com/rollroom/rollroom/engine"
)

var selfPlayEffort = search.Effort{Positions: 1500, Keep: 3, Slack: 0.25, Thin: 32}

// game keeps the turns that the search chose, and none of its estimates: the network in
// training judges the boards afresh each time, so an old game teaches nothing stale.
type game []position

// position is a board between turns. If its dice are set, the best turn for them led to the next in the game.
type position struct {
	board judge.Board
	dice  [3]engine.Kind
	// danger is the exact number of rolls with which the mover would have captured the king.
	danger uint8
}

func (p *position) leadsOn() bool { return p.dice[0] != 0 }

func play(newJudge func() judge.Judge, games int, seed uint64) []game {
	return selfplay.Play(newJudge, selfPlayEffort, games, seed, gameOf)
}

func gameOf(steps []selfplay.Step) game {
	g := make(game, 0, len(steps)+2)
	for i, s := range steps {
		if i == 0 || steps[i-1].Strayed {
			g = append(g, position{board: judge.BoardOf(&s.Before)})
		}
		if next := &s.Best.Next; next.Outcome() == engine.Ongoing {
			g[len(g)-1].dice = s.Dice
			g = append(g, position{board: judge.BoardOf(next), danger: uint8(next.Danger(next.Mover()))})
		}
	}
	return g
}
