package account

import (
	"context"
	"errors"
	"sync/atomic"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Rooms reaches a room on any node.
type Rooms interface {
	Visit(ctx context.Context, id, player string, presence stage.Presence, viewer room.Viewer) (room.Link, error)
	ReloadRoomsOf(ctx context.Context, player string) error
}

// endGame resigns a player's game against another person, and aborts any other.
// It reports whether the result has reached the histories, or never will.
func endGame(ctx context.Context, rooms Rooms, game, player string) (settled bool, _ error) {
	if game == "" {
		return true, nil
	}
	var seen glimpse
	link, err := rooms.Visit(ctx, game, player, stage.Presence{}, &seen)
	if err != nil {
		refusal, _ := text.RefusalOf(err)
		if refusal.GetReason() != pb.Reason_REASON_PAUSED { // it has gone, or cannot be read
			return true, nil
		}
		return false, err
	}
	defer link.Leave()
	if scene := seen.Load(); scene != nil && scene.Result != nil {
		return scene.Settled != nil, nil
	}
	if err = link.Do(stage.Command{Verb: stage.Discard}); errors.Is(err, stage.ErrNotNow) {
		err = link.Do(stage.Command{Verb: stage.Resign})
	}
	if errors.Is(err, stage.ErrSpectator) {
		return true, nil
	}
	return false, err
}

// glimpse is a viewer that keeps the last scene.
type glimpse struct{ atomic.Pointer[stage.Scene] }

func (g *glimpse) Show(scene *stage.Scene, _ stage.Focus) { g.Store(scene) }
func (*glimpse) Evicted()                                 {}
