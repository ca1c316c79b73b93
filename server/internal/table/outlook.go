package table

import (
	"math"

	"github.com/rollroom/rollroom/server/internal/rules"
)

// outlook is how a position stands. It is kept, since each pick-up makes a new scene.
type outlook struct {
	of          rules.Game
	danger      [2]uint32
	whiteChance uint32 // in thousandths
}

// outlookForSpectators returns nil while there are none, or nothing to judge.
func (t *Table) outlookForSpectators() *outlook {
	if t.audience == 0 || !t.underWay() {
		return nil
	}
	if t.outlook.of != t.game {
		t.outlook = outlook{
			of:          t.game,
			danger:      [2]uint32{uint32(t.game.Danger(rules.White)), uint32(t.game.Danger(rules.Black))},
			whiteChance: uint32(math.Round(1000 * t.game.Chance(rules.White))),
		}
	}
	return &t.outlook
}
