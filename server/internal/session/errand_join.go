package session

import (
	"context"
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/limit"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var (
	errGuesses   = text.Refuse(pb.Reason_REASON_TOO_FAST, "refusal.guesses")
	errWatchOnly = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.watch_only")
	errLapsed    = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.invitation_lapsed")
)

func (e errand) join(ctx context.Context, effect ui.Join) (err error) {
	s, lead := e.s, lobby.Lead{Game: effect.Game}
	if lead.Game == "" {
		if lead, err = e.follow(ctx, effect.Code); err != nil {
			return err
		}
	}
	if lead.Tournament != "" {
		return tournamentErrand{e}.joinByCode(ctx, lead.Tournament)
	}
	if lead.WatchOnly {
		return e.joinByWatchCode(ctx, lead.Game)
	}
	sit := &stage.Command{Verb: stage.Sit, Occupant: s.occupant()}
	if lead.Seat != pb.Side_SIDE_UNSPECIFIED {
		sit.Verb, sit.Option = stage.SitAt, int(lead.Seat)
	}
	err = s.enter(ctx, lead.Game, e.seq, sit)
	if effect.Game != "" && (errors.Is(err, text.ErrNoGame) || errors.Is(err, stage.ErrSeatsTaken)) {
		return errors.Join(errLapsed, s.save(ctx, 0, nil, func(p *stored.Profile) { p.DropInvite(effect.Game) }))
	}
	return err
}

// joinByWatchCode takes a player back to their own game, and tells anyone else why they get no seat.
func (e errand) joinByWatchCode(ctx context.Context, game string) error {
	v, err := e.s.approach(ctx, game)
	if err != nil {
		return err
	}
	defer v.link.Leave()
	switch scene := v.latest(); {
	case scene.Result != nil:
		return text.ErrNoGame
	case e.s.plays(scene.Draft):
		return e.s.enter(ctx, game, e.seq, nil)
	case scene.Table.GetPhase() == pb.Phase_PHASE_WAITING:
		return errWatchOnly
	default:
		return stage.ErrSeatsTaken
	}
}

// watch takes a game's id or its code.
func (e errand) watch(ctx context.Context, game string) error {
	if !lobby.IsID(game) {
		lead, err := e.follow(ctx, game)
		if err != nil {
			return err
		}
		if game = lead.Game; lead.Tournament != "" {
			tournamentErrand{e}.show(lead.Tournament)
			return nil
		}
	}
	err := e.s.enter(ctx, game, e.seq, nil)
	if profile := e.s.viewer().Profile; errors.Is(err, text.ErrNoGame) && (game == profile.GetGame() || game == profile.GetParkedGame() || game == profile.GetReview().GetGame()) {
		return errors.Join(errGameGone, e.s.forgetGame(ctx, game))
	}
	return err
}

// follow looks a code up. One that leads nowhere counts against the device's address.
func (e errand) follow(ctx context.Context, code string) (lead lobby.Lead, err error) {
	refused := e.s.host.Guesses.Try(ctx, e.s.own.peer.Address(), func() bool {
		lead, err = e.s.host.Lobby.Follow(ctx, code)
		return errors.Is(err, text.ErrNoGame)
	})
	if errors.Is(refused, limit.ErrExceeded) {
		return lead, errGuesses
	}
	return lead, errors.Join(refused, err)
}
