package session

import (
	"context"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func (s *Session) seek(ctx context.Context, control *pb.TimeControl) error {
	game, err := s.host.lobby.Seek(ctx, s.occupant(), control)
	if err == nil && game != "" {
		if game, err = s.unlessPlaying(ctx, game); err == nil {
			err = s.enter(ctx, game, 0, nil)
		}
	}
	return s.report(err)
}

// unlessPlaying returns match, or the online game that the device is already in.
// It has one if it has moved to another node, and this session has yet to hear.
func (s *Session) unlessPlaying(ctx context.Context, match string) (string, error) {
	if err := s.reloadProfile(ctx); err != nil {
		return "", err
	}
	game := s.profile().GetGame()
	if game == "" || game == match {
		return match, nil
	}
	v, err := s.approach(ctx, game)
	if refusal, _ := phrase.RefusalOf(err); err != nil && refusal.GetReason() == pb.Reason_REASON_NO_SUCH_GAME {
		return match, nil
	} else if err != nil {
		return "", err
	}
	defer v.link.Leave()
	scene := s.sceneOf(v)
	if scene.Setup.GetMode() != pb.Mode_MODE_ONLINE || scene.Result != nil || scene.Table.GetPhase() == pb.Phase_PHASE_WAITING {
		return match, nil
	}
	return game, nil
}

// stopSeeking leaves the queue. If that fails, the ticket lapses.
func (s *Session) stopSeeking(control *pb.TimeControl) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if s.retired {
		_ = s.host.lobby.Suspend(ctx, s.id, control)
		return
	}
	game, err := s.host.lobby.Unseek(ctx, s.id, control)
	if err != nil || game == "" || s.visit != nil && s.visit.game == game {
		return
	}
	// The device gave up just as it was paired. Its opponent should not wait for it.
	s.tell(ctx, game, stage.Resign)
}
