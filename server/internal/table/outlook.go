package table

import (
	"math"

	"github.com/rollroom/rollroom/server/internal/rules"
)

// outlook is how the game stood as a turn began or ended. Judging every action
// in between would take a tenth of a node's time.
type outlook struct {
	of          rules.Game
	turn        uint32
	danger      [2]uint32
	whiteChance uint32 // in thousandths
}

// outlookForSpectators returns nil while there are none, or nothing to judge.
func (t *Table) outlookForSpectators() *outlook {
	if t.audience == 0 || !t.underWay() {
		return nil
	}
	switch o := &t.outlook; {
	case o.of == t.game || t.Entry != nil && o.turn == t.history.turn:
	case o.of != nil && o.of.NeedsRoll() && o.turn+1 == t.history.turn && !t.history.actedThisTurn:
		o.of, o.turn, o.whiteChance = t.game, t.history.turn, t.whiteChance() // a roll moves no piece
	default:
		danger := [2]uint32{uint32(t.game.Danger(rules.White)), uint32(t.game.Danger(rules.Black))}
		*o = outlook{of: t.game, turn: t.history.turn, danger: danger, whiteChance: t.whiteChance()}
	}
	return &t.outlook
}

func (t *Table) whiteChance() uint32 { return uint32(math.Round(1000 * t.game.Chance(rules.White))) }
