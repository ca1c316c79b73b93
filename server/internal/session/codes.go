package session

import (
	"context"
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/support/limit"
)

var (
	errGuesses   = phrase.Refuse(pb.Reason_REASON_TOO_FAST, "guesses", "Too many wrong codes were tried from this network. Wait a minute.")
	errWatchOnly = phrase.Refuse(pb.Reason_REASON_ROOM_FULL, "watch_only", "That code is only for watching. Choose Watch, then Enter a code.")
)

// follow looks a code up. One that leads nowhere counts against the device's address.
func (s *Session) follow(ctx context.Context, code string) (lead lobby.Lead, err error) {
	refused := s.host.Guesses.Try(ctx, s.own.peer.Address(), func() bool {
		lead, err = s.host.lobby.Follow(ctx, code)
		return errors.Is(err, phrase.ErrNoGame)
	})
	if errors.Is(refused, limit.ErrExceeded) {
		return lead, errGuesses
	}
	return lead, errors.Join(refused, err)
}

// joinByWatchCode takes a player back to its own game, and tells anyone else why it gets no seat.
func (s *Session) joinByWatchCode(ctx context.Context, game string, seq uint32) error {
	v, err := s.approach(ctx, game)
	if err != nil {
		return err
	}
	defer v.link.Leave()
	switch scene := s.sceneOf(v); {
	case scene.Result != nil:
		return phrase.ErrNoGame
	case s.plays(scene.Draft):
		return s.enter(ctx, game, seq, nil)
	case scene.Table.GetPhase() == pb.Phase_PHASE_WAITING:
		return errWatchOnly
	default:
		return stage.ErrSeatsTaken
	}
}
