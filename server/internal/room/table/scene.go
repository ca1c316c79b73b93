package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// Scene describes the table as it is now.
func (t *Table) Scene(now time.Time) *stage.Scene {
	scene := &stage.Scene{
		Summary:   t.Summary(),
		Stamp:     t.Stamp,
		At:        now,
		Picture:   stage.Picture{Table: t.view(now), Outlook: t.outlookForSpectators()},
		Awaited:   t.awaited(),
		Advancer:  t.advancer(),
		Choosing:  stage.Choosing{Flipped: t.board().Flipped},
		Aftermath: stage.Aftermath{Rematch: t.rematch, Settled: t.settled},
	}
	for _, side := range games.Sides {
		*scene.Seat(side) = t.seatScene(side)
	}
	if t.personChoosing() {
		t.ShowChoices(scene)
		scene.CanBack = t.Entry.CanBack(t.autoPlays())
		scene.AutoPending = t.autoPending()
		scene.Hint = t.hint()
	}
	scene.Encode()
	return scene
}

func (t *Table) seatScene(side pb.Side) stage.SeatScene {
	s := t.seat(side)
	scene := stage.SeatScene{
		Player:    s.occupant.Player(),
		Declined:  s.offers.declined,
		Claim:     t.mayClaim(side),
		Rolled:    s.rolled,
		WantsSeed: t.wantsSeed(side),
		MayHint:   t.mayHint(side),

		TimeGivenBack: s.timeGivenBack,
	}
	for _, kind := range [...]pb.OfferKind{stage.Draw, stage.Double, stage.Rematch} {
		if t.mayOffer(side, kind) {
			scene.Offers = append(scene.Offers, kind)
		}
	}
	return scene
}
