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
	setup, view := p.match.setup, p.play()
	view.Game, view.Mode, view.Rated, view.Variant = p.match.id, setup.GetMode(), setup.GetRated(), setup.GetVariant().GetName()
	view.White, view.Black, view.TimeControl = p.player(games.White, now), p.player(games.Black, now), p.clocks.control
	view.Result, view.Offer = p.match.result, p.offers.standing()
	view.Audience, view.BroadcastDelaySeconds = uint32(p.audience), setup.GetBroadcastDelaySeconds()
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

// drawnPosition is shared by the scenes of one position. Half of all scenes only pick up a piece.
type drawnPosition struct {
	of       games.Game
	board    *pb.Board
	notation string
}

// play returns the part of a view that belongs to a turn.
func (p *painter) play() *pb.Table {
	if game := p.match.game; p.drawn.of != game {
		p.drawn = drawnPosition{game, game.Board(), game.Notation()}
	}
	return &pb.Table{
		Phase:       p.match.phase(),
		Board:       p.drawn.board,
		Mover:       p.match.game.Mover(),
		Turn:        p.match.history.turn,
		Dice:        p.match.history.dice,
		DiceSide:    p.match.history.diceSide,
		LastActions: slices.Clip(p.match.history.lastActions),
		ActionCount: p.match.history.actions,
		Position:    p.drawn.notation,
		Cube:        p.offers.cube,
	}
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
