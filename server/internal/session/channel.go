package session

import (
	"context"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

// channelLinger is how long the channel stays on a finished game.
const channelLinger = 5 * time.Second

// channel feeds ui.BestGame.
type channel struct{ s *Session }

// tune stays with a game to its end, then moves to the best of the others.
func (ch channel) tune(ctx context.Context) (again time.Duration, _ error) {
	s := ch.s
	scene := s.scene()
	if scene != nil && worthWatching(scene) {
		return liveEvery, nil
	}
	live := s.host.Cluster.Live(ctx)
	best := slices.IndexFunc(live, func(game stage.Summary) bool {
		return (scene == nil || game.ID != scene.ID) && !s.plays(game.Draft)
	})
	if best < 0 {
		s.with(func(d *device.Device) { d.Leave(time.Now()) })
	} else {
		s.logFailure(s.enter(ctx, live[best].ID, 0, nil)) // the viewer chose no game, so is not told
	}
	return liveEvery, nil
}

func worthWatching(scene *stage.Scene) bool {
	if scene.Result != nil {
		return time.Since(scene.Setup.OnAirAt(scene.EndedAt)) < channelLinger
	}
	return !scene.Deserted()
}
