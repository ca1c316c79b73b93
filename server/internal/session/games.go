package session

import (
	"context"
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var errGames = text.Refuse(pb.Reason_REASON_TOO_FAST, "refusal.games")

func (s *Session) plays(game stage.Draft) bool {
	own := s.viewer().Player
	return game.White.Player() == own || game.Black.Player() == own
}

// mayStartGame asks about the device first, so that one device cannot use up its address's share.
func (s *Session) mayStartGame() bool {
	return s.host.Games.Allow(s.id) && s.host.AddressGames.Allow(s.own.peer.Address())
}

// forgetGame takes a game off the player's list of those to come back to.
func (s *Session) forgetGame(ctx context.Context, game string) error {
	return s.save(ctx, 0, nil, func(p *stored.Profile) {
		switch game {
		case p.GetGame():
			p.Game = ""
		case p.GetParkedGame():
			p.ParkedGame = ""
		case p.GetUnseenGame():
			p.UnseenGame = ""
		case p.GetReview().GetGame():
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

// remember stores a game that the player sits in as the one to resume.
func (s *Session) remember(ctx context.Context, v *visit, seq uint32) error {
	scene := v.latest()
	if !s.plays(scene.Draft) {
		return nil
	}
	var replaced [2]string
	err := s.save(ctx, seq, device.BoardBookmark(v.game), func(p *stored.Profile) {
		if scene.Result == nil && scene.Setup.GetLesson() == 0 {
			replaced[0], p.Game = p.GetGame(), v.game
			if scene.Setup.GetMode() != pb.Mode_MODE_ONLINE {
				replaced[1], p.ParkedGame = p.GetParkedGame(), ""
			}
		} else if p.GetGame() == v.game {
			p.Game = ""
		}
		p.UnseenGame = "" // it is this one, or is old news now
		p.DropInvite(v.game)
	})
	for _, game := range replaced {
		if err == nil && game != "" && game != v.game {
			s.tell(ctx, game, stage.Discard) // so that a player's rooms and codes do not pile up
		}
	}
	return err
}

// markSeen records that the end of a game which the player missed is now on the screen.
func (s *Session) markSeen(ctx context.Context) error {
	scene := s.scene()
	if scene == nil || scene.ID != s.viewer().Profile.GetUnseenGame() {
		return nil
	}
	return s.forgetGame(ctx, scene.ID)
}

// tell gives a command to a game that is not showing. Left untold, the game lapses by itself.
func (s *Session) tell(ctx context.Context, game string, verb stage.Verb) {
	if v, err := s.approach(ctx, game); err == nil {
		_ = v.link.Do(stage.Command{Verb: verb})
		v.link.Leave()
	}
}

// ifLiveOnline acts on a visit to a game, if that exists, is online and is not over.
func ifLiveOnline(ctx context.Context, s *Session, game string, act func(*visit) error) error {
	v, err := s.approach(ctx, game)
	if errors.Is(err, text.ErrNoGame) {
		return nil
	} else if err != nil {
		return err
	}
	defer v.link.Leave()
	if scene := v.latest(); scene.Setup.GetMode() != pb.Mode_MODE_ONLINE || scene.Result != nil {
		return nil
	}
	return act(v)
}
