package lobby

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/loader"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func newLobby(t *testing.T, s store.Store, limits room.Options) *Lobby {
	nodes, err := membership.Join(t.Context(), s, false)
	if err != nil {
		t.Fatal(err)
	}
	l := New(s, player.NewBook(s, func(context.Context, string) {}))
	hub := room.NewHub(s, nodes, loader.New(nil, l, nil, 0), zap.NewNop(), limits)
	hub.Start()
	t.Cleanup(hub.Close)
	l.Rooms = hub
	return l
}

// codeCounter counts the codes that are reserved.
type codeCounter struct {
	storetest.Memory
	codes int
}

func (c *codeCounter) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	err := c.Memory.Swap(ctx, key, old, next, keep)
	switch {
	case err != nil || !strings.HasPrefix(key, gameCodes):
	case next != nil:
		c.codes++
	default:
		c.codes--
	}
	return err
}

func TestAFullServerKeepsNoCodeForAGameThatItRefuses(t *testing.T) {
	s := &codeCounter{}
	l := newLobby(t, s, room.Options{MaxRooms: 1})
	for i := range 3 {
		_, err := l.Create(t.Context(), stage.Draft{Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE}, White: &stored.Occupant{Device: "a"}})
		if (err == nil) != (i == 0) {
			t.Fatalf("game %d: %v", i, err)
		}
	}
	if s.codes != 2 { // one to join the first game, and one to watch it
		t.Errorf("%d codes are reserved", s.codes)
	}
}

func TestAResultIsNotSettledUntilEveryHookSucceeds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &storetest.Memory{}
		l := newLobby(t, s, room.Options{})
		var calls atomic.Int32
		l.OnResult(func(context.Context, stage.Summary, *stored.Settled) error {
			if calls.Add(1) < 3 {
				return errors.New("not yet")
			}
			return nil
		})
		if _, err := l.Create(t.Context(), stage.Draft{Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE, Rated: true}, White: &stored.Occupant{Device: "a"}, Black: &stored.Occupant{Device: "b"}}); err != nil {
			t.Fatal(err)
		}
		time.Sleep(5 * time.Minute) // nobody rolls, so the game is aborted
		if calls.Load() != 3 {
			t.Errorf("the hook ran %d times", calls.Load())
		}
	})
}
