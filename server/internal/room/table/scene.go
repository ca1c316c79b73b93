package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// painter draws a table for its viewers.
type painter struct {
	match   *match
	surface *stage.Surface
	focus   *focus
	offers  *offers
	clocks  *clocks
	planner *planner

	reloaded bool // this is not the load that followed the game's creation
	strained bool // nothing is judged for spectators
	audience int
	drawn    drawnPosition
	judged   judgement
	chart    chart

	handedChances []byte // another node's chart, shown until this one is as long
}

// scene describes the table as it is now.
func (p *painter) scene(now time.Time, aftermath stage.Aftermath) *stage.Scene {
	scene := &stage.Scene{
		Summary:   p.summary(),
		Stamp:     p.surface.Stamp,
		At:        now,
		Picture:   stage.Picture{Table: p.view(now), Spoken: p.match.history.spoken, Outlook: p.outlookForSpectators(), Chances: p.chancesForSpectators()},
		Awaited:   p.match.awaited(),
		Advancer:  p.match.advancer(),
		Choosing:  stage.Choosing{Flipped: p.focus.board().Flipped},
		Aftermath: aftermath,
	}
	for _, side := range games.Sides {
		*scene.Seat(side) = p.seatScene(side, now)
	}
	if p.focus.personChoosing() {
		p.surface.ShowChoices(scene)
		scene.CanBack = p.surface.Entry.CanBack(p.focus.autoPlays())
		scene.AutoPending = p.focus.autoPending()
		scene.Hint = p.planner.hint()
	}
	scene.Encode()
	return scene
}

func (p *painter) seatScene(side pb.Side, now time.Time) stage.SeatScene {
	s := p.match.seat(side)
	scene := stage.SeatScene{
		Player:    s.occupant.Player(),
		Declined:  s.offers.declined,
		Claim:     p.match.mayClaim(side),
		Rolled:    s.rolled,
		WantsSeed: p.match.wantsSeed(side),
		MayHint:   p.planner.mayHint(side),
		Said:      s.speech.showing(now),

		TimeGivenBack: s.timeGivenBack,
	}
	for _, kind := range [...]pb.OfferKind{stage.Draw, stage.Double, stage.Rematch} {
		if p.offers.mayOffer(side, kind) {
			scene.Offers = append(scene.Offers, kind)
		}
	}
	return scene
}

// summary describes the game as it stands.
func (p *painter) summary() stage.Summary {
	return stage.Summary{
		Draft: stage.Draft{
			Setup: p.match.setup, White: p.match.seats[0].occupant, Black: p.match.seats[1].occupant,
			WatchCode: p.match.created.GetWatchCode(), Invited: p.match.created.GetInvited(), Booking: p.match.booking(),
		},
		ID:        p.match.id,
		Code:      p.match.created.GetCode(),
		Audience:  p.audience,
		Turn:      p.match.history.turn,
		Points:    p.offers.cube.GetValue(),
		Result:    p.match.result,
		EndedAt:   p.match.endedAt,
		Absent:    p.absent(),
		HadChance: p.hadChance(),
		Hinted:    p.planner.hinted,
	}
}

func (p *painter) hadChance() bool {
	idle := p.match.result.GetNeverPlayed()
	return idle != games.Nobody && p.match.seat(idle).known && !p.reloaded
}

func (p *painter) absent() (players []string) {
	for i := range p.match.seats {
		if s := &p.match.seats[i]; p.match.result != nil && !s.connected && s.occupant.Player() != "" {
			players = append(players, s.occupant.Player())
		}
	}
	return players
}
