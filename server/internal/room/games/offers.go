package games

import (
	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// What a bot makes of its chance of winning. Dice Chess has a finer judge of the cube.
const (
	// DrawsBelow is the chance under which it accepts a draw.
	DrawsBelow = 0.45
	// takesAbove is where playing on for twice the stake costs less than giving up.
	takesAbove = 0.25
	// doublesAbove is just before the opponent should decline.
	doublesAbove = 0.70
)

func (t *turn) Doubles(cube *pb.Cube) bool {
	if chess, ok := t.at.(*diceChess); ok {
		return bot.Doubles(chess.game, cube.GetOwner() == t.Mover())
	}
	return t.Chance(t.Mover()) >= doublesAbove
}

func (t *turn) Takes() bool {
	if chess, ok := t.at.(*diceChess); ok {
		return bot.Takes(chess.game)
	}
	return t.Chance(Other(t.Mover())) >= takesAbove
}
