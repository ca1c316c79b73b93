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

// outlookForSpectators returns nil while there are none, nothing to judge, or the outlook is held back.
func (p *painter) outlookForSpectators() *stage.Outlook {
	if p.audience == 0 || p.strained || !p.match.underWay() || p.match.setup.Competitive() {
		return nil
	}
	switch j := &p.judged; {
	case j.of == p.match.game || p.surface.Entry != nil && j.turn == p.match.history.turn:
	case j.of != nil && j.of.NeedsRoll() && j.turn+1 == p.match.history.turn && !p.match.history.actedThisTurn:
		j.of, j.turn, j.WhiteChance = p.match.game, p.match.history.turn, whiteChance(p.match.game) // a roll moves no piece
	default:
		danger := [2]uint32{uint32(p.match.game.Danger(games.White)), uint32(p.match.game.Danger(games.Black))}
		*j = judgement{stage.Outlook{WhiteChance: whiteChance(p.match.game), Danger: danger}, p.match.game, p.match.history.turn}
	}
	return new(p.judged.Outlook)
}

// whiteChance is in thousandths.
func whiteChance(game games.Game) uint32 {
	return uint32(math.Round(1000 * game.Chance(games.White)))
}
