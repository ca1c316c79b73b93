package room

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/room/trainer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Reducer is what a room runs: a match or a review. [table.Table] documents the methods.
type Reducer interface {
	Decide(command stage.Command, now time.Time) ([]*stored.Event, error)
	Alarm() table.Alarm
	Ring(alarm table.Alarm, now time.Time) ([]*stored.Event, error)
	Busy() bool

	Apply(event *stored.Event, now time.Time) error
	Position() int
	Retention(events []*stored.Event) time.Duration

	Seated(player string) bool
	LastInput(player string, run uint32) uint32
	Attend(player string, presence stage.Presence, now time.Time)
	Drop(player string, now time.Time)
	SetAudience(spectators int)

	TakeChange() stage.Change
	Scene(now time.Time) *stage.Scene
	Focus() stage.Focus
}

// Load replays a log through the reducer that wrote it.
func Load(library games.Library, id string, log []*stored.Event, epoch uint32, now time.Time) (Reducer, error) {
	if trainer.Opens(log) {
		return trainer.Load(library, id, log, epoch, now)
	}
	return table.Load(library, id, log, epoch, now)
}
