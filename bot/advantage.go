package bot

import (
	"math"

	"github.com/rollroom/rollroom/engine"
)

const (
	rolls = 6 * 6 * 6
	// A lead of this many pawns multiplies the odds of winning by e.
	decisiveLead = 14.0
	// The share of a threat to the king that outlasts the defender's turn.
	lastingThreat = 0.5
	// How many turns Advantage looks through for a king capture.
	turnsScanned = 20_000
)

// Advantage returns a rough chance, from 0 to 1, that side wins; a draw counts
// as half, and the two sides' chances add up to 1. It may be asked at any point
// of a turn. It weighs material and the threats to both kings, and does not
// search for the best way to play dice that are already rolled.
func Advantage(game engine.Game, side engine.Side) float64 {
	if game.Mover() != side {
		return 1 - moversChance(game)
	}
	return moversChance(game)
}

func moversChance(game engine.Game) float64 {
	switch game.Outcome() {
	case engine.Drawn:
		return 0.5
	case engine.WhiteWins, engine.BlackWins:
		return 1 // the winner stays the mover
	}
	if game.EndTurn() == nil {
		return 1 - moversChance(game)
	}
	strike := strikeThisTurn(game)
	other := game.Mover().Other()
	return strike + (1-strike)*(1-prospects(materialLead(game, other), strikeChance(game, other)))
}

// strikeThisTurn returns the chance that the mover captures the king in this
// turn. Once the dice are rolled that is 0 or 1, unless the turns are too many
// to look through.
func strikeThisTurn(game engine.Game) float64 {
	chance := strikeChance(game, game.Mover())
	if !game.Rolled() || chance == 0 {
		return chance
	}
	if kingCaptureWithin(game, 1) != nil {
		return 1
	}
	spoils, scanned := spoilsOf(game), 0
	for turn := range game.Turns() {
		if spoils.gain(turn) >= worth[engine.King] {
			return 1
		}
		if scanned++; scanned == turnsScanned {
			return chance
		}
	}
	return 0
}

// strikeChance returns the chance that a fresh roll lets attacker capture the king.
func strikeChance(game engine.Game, attacker engine.Side) float64 {
	return float64(game.Danger(attacker)) / rolls
}

// prospects returns the chance of winning for a side that will survive the
// opponent's coming turn, from its material lead and its own strikeChance.
func prospects(lead int, threat float64) float64 {
	onMaterial := 1 / (1 + math.Exp(-float64(lead)/decisiveLead))
	strike := lastingThreat * threat
	return strike + (1-strike)*onMaterial
}
