package session

import (
	"context"
	"errors"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var (
	errProfileGone = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_RESTARTING, Reason: "the store no longer has this device"}
	errGameGone    = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.game_gone")
)

// startOver ends a session whose profile the store does not have. Its client
// reconnects, is given a new one, and sends the input in hand again. The session's
// copy is never written back, because the profile may have been deleted on purpose.
func (s *Session) startOver() error {
	s.host.Log.Info("the store no longer has a connected device; it starts afresh", zap.String("device", s.id))
	s.retired = true
	s.own.close(errProfileGone)
	return errors.Join(errProfileGone, room.ErrInDoubt)
}

// Recheck has each session in turn compare what it holds with the store, which
// may have lost data. It reports whether they all could.
func (h *Host) Recheck(ctx context.Context) bool {
	checked := true
	for _, s := range h.everySession() {
		if ctx.Err() != nil || !h.Cluster.StoreAnswers() {
			return false
		}
		s.background(func(ctx context.Context) error {
			err := s.recheck(ctx)
			checked = checked && (err == nil || s.retired)
			return err
		})
	}
	return checked
}

func (s *Session) recheck(ctx context.Context) error {
	if err := s.catchUp(ctx); err != nil {
		return err
	}
	if scene := s.scene(); scene != nil && s.plays(scene.Draft) && scene.Table.GetCode() != "" {
		if err := s.host.Lobby.RestoreCodes(ctx, scene.Summary); err != nil {
			return err
		}
	}
	return s.host.Cluster.RestoreWhereabouts(ctx, s.id)
}
