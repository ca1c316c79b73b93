package session

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/records/coaching"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var errNoMistake = text.Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.no_mistake")

// practise enters a new room with one exercise.
func (e errand) practise(ctx context.Context, effect ui.Practise) (err error) {
	s, player := e.s, e.s.viewer().Player
	if !s.mayStartGame() {
		return errGames
	}
	var opening []*stored.Event
	if effect.Puzzle {
		opening, err = s.host.Coach.Puzzle(player, time.Now())
	} else {
		opening, err = s.host.Coach.NextMistake(ctx, player, effect.After.Game, effect.After.Turn)
	}
	if errors.Is(err, coaching.ErrNoMistake) {
		return errNoMistake
	} else if err != nil {
		return err
	}
	id := lobby.NewID()
	if err := s.host.Lobby.Rooms.Create(ctx, id, opening); err != nil {
		return err
	}
	if err := s.save(ctx, e.seq, device.BoardBookmark(id), func(*stored.Profile) {}); err != nil {
		return err
	}
	return s.enter(ctx, id, e.seq, nil)
}

// mistakeSearch feeds ui.MistakeSearch. It works on a goroutine of its own, since a feed holds up the session's keys.
type mistakeSearch struct {
	s       *Session
	cancel  context.CancelFunc
	running atomic.Bool
}

// searchAgainAfter spaces the tries at a game that could not be read.
const searchAgainAfter = 10 * time.Second

func (m *mistakeSearch) refresh(context.Context, bool) (time.Duration, error) {
	if m.running.Swap(true) {
		return searchAgainAfter, nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	m.cancel = cancel
	player := m.s.viewer().Player
	go func() {
		defer m.s.survive()
		defer m.running.Store(false)
		defer cancel()
		if err := m.s.host.Coach.Search(ctx, player); ctx.Err() == nil {
			m.s.logFailure(err)
		}
	}()
	return searchAgainAfter, nil
}

func (m *mistakeSearch) stop(context.Context) { m.cancel() }
