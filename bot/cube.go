package bot

import (
	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/engine"
)

const (
	// In a game whose chances never jump, a side with the cube could claim the stake from this chance.
	cashPoint = 0.8
	// cubeLife is how much of that worth the cube keeps in this game.
	cubeLife = 0.7
)

// Doubles reports whether the mover, who is about to roll, should offer to double the stake.
// owned says that the cube is the mover's own, and not in the middle. It takes microseconds.
func Doubles(game engine.Game, owned bool) bool { return outlookOf(game).doubles(owned) }

// Takes reports whether the mover's opponent should accept that offer.
func Takes(game engine.Game) bool { return outlookOf(game).doubled() < 1 }

// outlook splits the mover's chance in two: that the coming roll captures the king, which
// leaves no later time to double, and the chance of winning if it does not.
type outlook struct{ strike, otherwise float64 }

func outlookOf(game engine.Game) outlook {
	return outlook{1 - judge.Survival(game.Danger(game.Mover())), appraiser(nil).Safe(game)}
}

func (o outlook) doubles(owned bool) bool {
	lostAt := 1 - cashPoint
	if owned {
		lostAt = 0
	}
	return min(1, o.doubled()) > o.points(lostAt, cashPoint)
}

// doubled returns what the mover can expect for each point now at stake, once the opponent has taken the cube.
func (o outlook) doubled() float64 { return 2 * o.points(1-cashPoint, 1) }

// points returns what the mover can expect for each point at stake, if it would be doubled
// out of the game at one chance, and would double the opponent out at another.
func (o outlook) points(lostAt, wonAt float64) float64 {
	withCube := max(0, min(1, (o.otherwise-lostAt)/(wonAt-lostAt)))
	share := o.strike + (1-o.strike)*(cubeLife*withCube+(1-cubeLife)*o.otherwise)
	return 2*share - 1
}
