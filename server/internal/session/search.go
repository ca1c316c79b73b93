package session

import (
	"context"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby/seeks"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// search feeds ui.Opponent. It reads the queue only on news; in between it just
// redraws the time waited.
type search struct {
	s      *Session
	seek   *seeks.Seek
	wishes seeks.Wishes
}

func (f *search) refresh(ctx context.Context, news bool) (time.Duration, error) {
	s := f.s
	s.update((*ui.Context).Redraw)
	if !news {
		return time.Second, nil
	}
	if err := s.reloadProfile(ctx); err != nil || s.viewer().Profile.BannedAt(time.Now()) {
		return 0, err
	}
	if err := s.restoreWhereabouts(ctx); err != nil { // or the word of a pairing could go astray
		return 0, err
	}
	state, err := f.seek.Check(ctx, s.occupant(), s.viewer().Profile, f.wishes)
	game := state.Game
	if err != nil || game == "" {
		return time.Second, err
	}
	if game, err = f.unlessPlaying(ctx, game); err != nil {
		return 0, err
	}
	return 0, s.enter(ctx, game, 0, nil)
}

// unlessPlaying returns match, or the online game that the player is already in.
// There is one if the device has moved to another node, and this session has yet to hear.
func (f *search) unlessPlaying(ctx context.Context, match string) (string, error) {
	game := f.s.viewer().Profile.GetGame()
	if game == "" || game == match {
		return match, nil
	}
	v, err := f.s.approach(ctx, game)
	if refusal, _ := text.RefusalOf(err); err != nil && refusal.GetReason() == pb.Reason_REASON_NO_SUCH_GAME {
		return match, nil
	} else if err != nil {
		return "", err
	}
	defer v.link.Leave()
	if scene := v.latest(); scene.Setup.GetMode() != pb.Mode_MODE_ONLINE || scene.Result != nil || scene.Table.GetPhase() == pb.Phase_PHASE_WAITING {
		return match, nil
	}
	return game, nil
}

func (f *search) stop(ctx context.Context) {
	s := f.s
	if s.retired {
		f.seek.Suspend(ctx)
	} else if game := f.seek.Leave(ctx); game != "" && (s.visit == nil || s.visit.game != game) && !f.enteredElsewhere(ctx, game) {
		s.tell(ctx, game, stage.Resign) // the player gave up just as they were paired; the opponent should not wait
	}
	if viewer := s.viewer(); viewer.SeveralDevices() {
		s.host.Players.Notify(ctx, viewer.Player) // they share one ticket, which another may still want
	}
}

// enteredElsewhere reports whether another of the player's devices has gone into a game.
func (f *search) enteredElsewhere(ctx context.Context, game string) bool {
	return f.s.viewer().SeveralDevices() && f.s.reloadProfile(ctx) == nil && f.s.viewer().Profile.GetGame() == game
}
