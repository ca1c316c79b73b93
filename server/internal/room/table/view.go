package table

import (
	"math"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/room/fairdice"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// view returns what every viewer may see. No secret, seed, player id or outlook is in it.
func (p *painter) view(now time.Time) *pb.Table {
	view := &pb.Table{
		Game:        p.match.id,
		Mode:        p.match.setup.GetMode(),
		Phase:       p.match.phase(),
		Board:       p.match.game.Board(),
		Mover:       p.match.game.Mover(),
		Turn:        p.match.history.turn,
		Dice:        p.match.history.dice,
		DiceSide:    p.match.history.diceSide,
		LastActions: slices.Clip(p.match.history.lastActions),
		ActionCount: p.match.history.actions,
		White:       p.player(games.White, now),
		Black:       p.player(games.Black, now),
		Result:      p.match.result,
		Position:    p.match.game.Notation(),
		TimeControl: p.clocks.control,
		Cube:        p.offers.cube,
		Offer:       p.offers.standing(),
		Rated:       p.match.setup.GetRated(),
		Audience:    uint32(p.audience),
		Variant:     p.match.setup.GetVariant().GetName(),
	}
	if at, pending := p.match.abortTime(); pending && p.match.result == nil {
		view.AbortInMs = new(millis(at.Sub(now)))
	}
	if p.match.hasDice() {
		view.Commitment = fairdice.Commitment(p.match.created.GetSecret())
	}
	if p.match.result == nil && now.Sub(p.match.createdAt) < stage.CodeLife {
		view.Code = p.summary().SpectatorCode()
	}
	return view
}

func (p *painter) player(side pb.Side, now time.Time) *pb.Player {
	s := p.match.seat(side)
	player := &pb.Player{Name: s.occupant.GetName(), Picture: s.occupant.GetPicture(), Bot: s.isBot() || s.occupant.GetProgram(), Connected: s.connected || s.isBot()}
	if p.match.setup.GetRated() {
		player.Rating = uint32(math.Round(s.occupant.GetRating().GetValue()))
		player.Provisional = rating.Provisional(s.occupant.GetRating())
	}
	if p.clocks.control != nil {
		player.Clock = &pb.Clock{LeftMs: millis(p.clocks.timeLeft(side, now)), Running: side == p.clocks.runningSide()}
	}
	if p.match.away(side) {
		player.ClaimInMs = new(millis(s.since.Add(claimAfter).Sub(now)))
	}
	return player
}
