package session

import (
	"context"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/table"
)

func (s *Session) seek(ctx context.Context, control *pb.TimeControl) error {
	game, err := s.host.lobby.Seek(ctx, s.occupant(), control)
	if err == nil && game != "" {
		err = s.enter(ctx, game, 0, nil)
	}
	return s.report(err)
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
	s.tell(ctx, game, table.Resign)
}
