// Package loader knows which reducer wrote a log, so that package room need not.
package loader

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/room/trainer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// New returns the load of matches and reviews. With a nil lobby or desk, they can only be looked at.
// A finished match's log is kept for keep, or for ever if that is zero.
func New(library games.Library, lobby table.Lobby, desk trainer.Desk, keep time.Duration) reducer.Load {
	return func(id string, log []*stored.Event, epoch uint32, now time.Time) (reducer.Reducer, error) {
		if trainer.Opens(log) {
			return trainer.Load(library, desk, id, log, epoch, now)
		}
		t, err := table.Load(library, id, log, epoch, now)
		if err != nil {
			return nil, err
		}
		t.RunErrandsIn(lobby)
		t.KeepResultFor(keep)
		return table.WithDelay(t, log, now)
	}
}
