package bot

import (
	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/engine"
)

const (
	// hardShortlist bounds how many turns Hard judges in full. Most rolls have fewer.
	hardShortlist = 1024
	// A lead of this many pawns multiplies the odds of winning by e.
	decisiveLead = 14.0
	// The share of a threat to the king that outlasts the defender's turn.
	lastingThreat = 0.5
)

// soundest returns the turn with the best chance of winning. The turns come
// richest first, so the search ends once material alone rules out the rest.
func soundest(game engine.Game, turns []candidate) candidate {
	side := game.Mover()
	lead := materialLead(game, side)
	best, bestChance := turns[0], 0.0
	judged := make(map[engine.Game]bool) // many orders of actions reach one position
	for _, turn := range turns {
		atBest := prospects(lead+turn.gain, 1)
		if atBest <= bestChance {
			break
		}
		next := after(game, turn.actions()...)
		if next.EndTurn() != nil || judged[next] {
			continue
		}
		judged[next] = true

		chance := 0.5
		if next.Outcome() != engine.Drawn {
			survival := 1 - strikeChance(next, side.Other())
			if survival*atBest <= bestChance {
				continue
			}
			chance = survival * prospects(lead+turn.gain, strikeChance(next, side))
		}
		if chance > bestChance {
			best, bestChance = turn, chance
		}
	}
	return best
}

// strikeChance returns the chance that a fresh roll lets attacker capture the king.
func strikeChance(game engine.Game, attacker engine.Side) float64 {
	return float64(game.Danger(attacker)) / judge.OrderedRolls
}

// prospects returns the chance of winning for a side that will survive the
// opponent's coming turn, from its material lead and its own strikeChance.
func prospects(lead int, threat float64) float64 {
	strike := lastingThreat * threat
	return strike + (1-strike)*judge.Chance(float64(lead)/decisiveLead)
}
