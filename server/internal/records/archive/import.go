package archive

import (
	"cmp"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/engine/record"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// maxRating keeps a made-up number from filling a player's card.
const maxRating = 9999

func (p *Player) tidy(unnamed string) {
	p.Name, p.Rating = cmp.Or(names.Salvage(p.Name), unnamed), min(max(p.Rating, 0), maxRating)
}

var scores = [...]string{engine.Ongoing: "*", engine.WhiteWins: "1-0", engine.BlackWins: "0-1", engine.Drawn: "1/2-1/2"}

func convert(foreign *record.Record) *Game {
	g := &Game{Source: source, Format: Format, Doubling: foreign.Doubling, Result: scores[foreign.Result], Turns: make([]Turn, 0, len(foreign.Turns))}
	g.InitialDFEN, _ = splitDice(foreign.Start.DFEN())
	white, black := foreign.Players[engine.White], foreign.Players[engine.Black]
	g.Players.White, g.Players.Black = Player{Name: white.Name, Rating: white.Rating}, Player{Name: black.Name, Rating: black.Rating}
	first := games.White + pb.Side(foreign.Start.Mover())
	double := func(answer string) {
		g.addEvent(stage.Double, "OFFER", g.nextMover(first))
		g.addEvent(stage.Double, answer, games.Other(g.nextMover(first)))
	}
	for _, told := range foreign.Turns {
		if told.Doubled {
			double("ACCEPT")
		}
		turn := g.addTurn(first, []int{int(told.Dice[0]), int(told.Dice[1]), int(told.Dice[2])})
		turn.Moves = make([]string, len(told.Actions))
		for i, action := range told.Actions {
			turn.Moves[i] = action.String()
		}
	}
	ending := endingOfForeign(foreign)
	if g.Termination = terminations[ending]; ending == pb.Ending_ENDING_DOUBLE_DECLINED {
		double("DECLINE")
	}
	return g
}

// endingOfForeign trusts the moves over the file's word for the end.
func endingOfForeign(foreign *record.Record) pb.Ending {
	switch stated := endingOf(foreign.Termination); {
	case foreign.Final.Outcome() == engine.Drawn:
		return pb.Ending_ENDING_NO_PROGRESS
	case foreign.Final.Outcome() != engine.Ongoing:
		return pb.Ending_ENDING_KING_CAPTURED
	case followsFromRules(stated):
		return pb.Ending_ENDING_UNSPECIFIED
	default:
		return stated
	}
}
