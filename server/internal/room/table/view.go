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
func (t *Table) view(now time.Time) *pb.Table {
	view := &pb.Table{
		Game:        t.id,
		Mode:        t.setup.GetMode(),
		Phase:       t.phase(),
		Board:       t.game.Board(),
		Mover:       t.game.Mover(),
		Turn:        t.history.turn,
		Dice:        t.history.dice,
		DiceSide:    t.history.diceSide,
		LastActions: slices.Clip(t.history.lastActions),
		ActionCount: t.history.actions,
		White:       t.player(games.White, now),
		Black:       t.player(games.Black, now),
		Result:      t.result,
		Position:    t.game.Notation(),
		TimeControl: t.clocks.control,
		Cube:        t.cube,
		Offer:       t.standingOffer(),
		Rated:       t.setup.GetRated(),
		Audience:    uint32(t.audience),
		Variant:     t.setup.GetVariant().GetName(),
	}
	if t.hasDice() {
		view.Commitment = fairdice.Commitment(t.created.GetSecret())
	}
	if t.result == nil && now.Sub(t.createdAt) < stage.CodeLife {
		view.Code = t.Summary().SpectatorCode()
	}
	return view
}

func (t *Table) player(side pb.Side, now time.Time) *pb.Player {
	s := t.seat(side)
	player := &pb.Player{Name: s.occupant.GetName(), Bot: s.isBot() || s.occupant.GetProgram(), Connected: s.connected || s.isBot()}
	if t.setup.GetRated() {
		player.Rating = uint32(math.Round(s.occupant.GetRating().GetValue()))
		player.Provisional = rating.Provisional(s.occupant.GetRating())
	}
	if t.clocks.control != nil {
		player.Clock = &pb.Clock{LeftMs: millis(t.timeLeft(side, now)), Running: side == t.clockSide()}
	}
	if t.away(side) {
		player.ClaimInMs = new(millis(s.since.Add(claimAfter).Sub(now)))
	}
	return player
}
