package session

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/device"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

var errGames = phrase.Refuse(pb.Reason_REASON_TOO_FAST, "games", "That is too many new games. Wait a minute.")

func (s *Session) plays(game stage.Draft) bool {
	return game.White.GetDevice() == s.id || game.Black.GetDevice() == s.id
}

// mayStartGame asks about the device first, so that one device cannot use up its address's share.
func (s *Session) mayStartGame() bool {
	return s.host.Games.Allow(s.id) && s.host.AddressGames.Allow(s.own.peer.Address())
}

func (s *Session) create(ctx context.Context, effect device.Create, seq uint32) error {
	if !s.mayStartGame() {
		return errGames
	}
	own := s.occupant()
	draft := stage.Draft{Setup: effect.Setup, White: own}
	switch effect.Setup.GetMode() {
	case pb.Mode_MODE_HOT_SEAT:
		draft.White, draft.Black = &stored.Occupant{Device: s.id, Name: "White"}, &stored.Occupant{Device: s.id, Name: "Black"}
		effect.Side = games.White
	case pb.Mode_MODE_BOT:
		draft.Black = &stored.Occupant{Bot: effect.Bot, Name: strings.ToUpper(effect.Bot[:1]) + effect.Bot[1:] + " bot"}
	}
	if effect.Side == games.Black || effect.Side == games.Nobody && rand.N(2) == 0 {
		draft.White, draft.Black = draft.Black, draft.White
	}
	game, err := s.host.lobby.Create(ctx, draft)
	if err != nil {
		return err
	}
	if effect.Invite != "" {
		if err := s.host.profiles.Invite(ctx, effect.Invite, own.GetName(), game); err != nil {
			return err
		}
	}
	return s.enter(ctx, game, seq, nil)
}

func (s *Session) join(ctx context.Context, effect device.Join, seq uint32) (err error) {
	lead := lobby.Lead{Game: effect.Game}
	if lead.Game == "" {
		if lead, err = s.follow(ctx, effect.Code); err != nil {
			return err
		}
	}
	if lead.WatchOnly {
		return s.joinByWatchCode(ctx, lead.Game, seq)
	}
	err = s.enter(ctx, lead.Game, seq, &stage.Command{Verb: stage.Sit, Occupant: s.occupant()})
	if effect.Game != "" && (errors.Is(err, phrase.ErrNoGame) || errors.Is(err, stage.ErrSeatsTaken)) {
		return errors.Join(errLapsed, s.save(ctx, 0, nil, func(p *stored.Profile) { p.Invite = nil }))
	}
	return err
}

var errLapsed = phrase.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "invitation_lapsed", "That invitation is no longer open.")

func (s *Session) watch(ctx context.Context, game string, seq uint32) error {
	if !lobby.IsID(game) {
		lead, err := s.follow(ctx, game)
		if err != nil {
			return err
		}
		game = lead.Game
	}
	err := s.enter(ctx, game, seq, nil)
	if errors.Is(err, phrase.ErrNoGame) && (game == s.profile().GetGame() || game == s.profile().GetReview().GetGame()) {
		return errors.Join(errGameGone, s.dropExpired(ctx, game))
	}
	return err
}

func (s *Session) dropExpired(ctx context.Context, game string) error {
	return s.save(ctx, 0, nil, func(p *stored.Profile) {
		if p.GetGame() == game {
			p.Game = ""
		} else if p.GetReview().GetGame() == game {
			p.Review = nil
		}
	})
}

// enter shows a game, after giving it a command if there is one. A seq of 0
// means that no input asked for it.
func (s *Session) enter(ctx context.Context, game string, seq uint32, first *stage.Command) error {
	v, err := s.approach(ctx, game)
	if err != nil {
		return err
	}
	if first != nil {
		err = v.link.Do(*first)
	}
	if err == nil {
		if err = s.remember(ctx, v, seq); err != nil && first != nil {
			// The command has taken effect, so the input cannot be refused. It is sent again.
			err = errors.Join(room.ErrInDoubt, err)
		}
	}
	if err != nil {
		v.link.Leave()
		return err
	}
	s.adopt(v, func(d *device.Device) { d.Enter(v.scene, v.focus, seq != 0, time.Now()) })
	return nil
}

// remember stores a game that the device plays in as the one to resume.
func (s *Session) remember(ctx context.Context, v *visit, seq uint32) error {
	scene := s.sceneOf(v)
	if !s.plays(scene.Draft) {
		return nil
	}
	var replaced string
	err := s.save(ctx, seq, device.BoardBookmark(v.game), func(p *stored.Profile) {
		if scene.Result == nil && scene.Setup.GetLesson() == 0 {
			replaced, p.Game = p.GetGame(), v.game
		} else if p.GetGame() == v.game {
			p.Game = ""
		}
		if p.GetInvite().GetGame() == v.game {
			p.Invite = nil
		}
	})
	if err == nil && replaced != "" && replaced != v.game {
		s.tell(ctx, replaced, stage.Discard) // so that a device holds one room and one code
	}
	return err
}

// tell gives a command to a game that is not showing. Left untold, the game lapses by itself.
func (s *Session) tell(ctx context.Context, game string, verb stage.Verb) {
	if v, err := s.approach(ctx, game); err == nil {
		_ = v.link.Do(stage.Command{Verb: verb})
		v.link.Leave()
	}
}
