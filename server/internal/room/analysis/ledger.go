package analysis

import (
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Ledger adds up the appraisals of a game's first turns, which must be in order.
func Ledger(game *replay.Replay, appraisals []*stored.Appraisal) *review.Ledger {
	ledger := &review.Ledger{Dice: games.HasLuck(game.Final), Winner: game.Result.GetWinner()}
	var luck, loss [2]int
	for i, appraisal := range appraisals {
		mover := game.Turns[i].Rolled.Mover()
		chart := func(chance uint32) {
			percent := Percent(chance)
			if mover == games.Black {
				percent = 100 - percent
			}
			ledger.Chances = append(ledger.Chances, byte(percent))
		}
		if i == 0 {
			chart(appraisal.GetBefore())
		}
		chart(appraisal.GetPlayed())
		luck[mover-games.White] += int(appraisal.GetLuck())
		loss[mover-games.White] += int(appraisal.GetBest() - appraisal.GetPlayed())
	}
	ledger.White = review.Share{Luck: Percent(luck[0]), Loss: Percent(loss[0])}
	ledger.Black = review.Share{Luck: Percent(luck[1]), Loss: Percent(loss[1])}
	return ledger
}
