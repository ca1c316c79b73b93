package table

import (
	"math"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// judgement is the outlook as a turn began or ended. Judging every action in
// between would take a tenth of a node's time.
type judgement struct {
	stage.Outlook
	of   games.Game
	turn uint32
}

// outlookForSpectators returns nil while there are none, or nothing to judge.
func (t *Table) outlookForSpectators() *stage.Outlook {
	if t.audience == 0 || !t.underWay() {
		return nil
	}
	switch j := &t.judged; {
	case j.of == t.game || t.Entry != nil && j.turn == t.history.turn:
	case j.of != nil && j.of.NeedsRoll() && j.turn+1 == t.history.turn && !t.history.actedThisTurn:
		j.of, j.turn, j.WhiteChance = t.game, t.history.turn, t.whiteChance() // a roll moves no piece
	default:
		danger := [2]uint32{uint32(t.game.Danger(games.White)), uint32(t.game.Danger(games.Black))}
		*j = judgement{stage.Outlook{WhiteChance: t.whiteChance(), Danger: danger}, t.game, t.history.turn}
	}
	return new(t.judged.Outlook)
}

func (t *Table) whiteChance() uint32 { return uint32(math.Round(1000 * t.game.Chance(games.White))) }
