// Package reducer is the contract between a room and what it runs, such as a
// match or a review. A reducer is pure: the room gives it the time, stores its
// events, and does its slow work.
package reducer

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Reducer is a state that follows from a log. It is used by one goroutine at a time.
//
// A stored change takes two steps. Decide, Hear or an Answer returns events and
// leaves the state as it was, and Apply plays each once it is stored. A change
// that is never stored, such as a cursor move, happens at once and returns no events.
type Reducer interface {
	// Decide takes a player's command. It may return both events and a refusal.
	Decide(command stage.Command, now time.Time) ([]*stored.Event, error)
	// Hear takes news from the room, and ignores any that it has no use for.
	Hear(news News, now time.Time) ([]*stored.Event, error)
	// Apply plays the next event of the log. After an error the reducer is unusable.
	Apply(event *stored.Event, now time.Time) error
	// Draw returns what has changed since its last call. The scene is nil unless that has.
	Draw(now time.Time) (stage.Change, *stage.Scene, stage.Focus)

	// Alarm returns the next alarm. It is asked after every input, so it must be cheap.
	Alarm() Alarm
	// Needs is asked whenever the scene has changed or a job has ended.
	Needs() Needs

	// LastInput returns the number of the last input of a player's run that has taken effect, or 0.
	LastInput(player string, run uint32) uint32
	// Retention returns how long to keep the log once events have been added to it.
	Retention(events []*stored.Event) time.Duration
	// Unstored returns what a replay of the log would lack, as of a time.
	Unstored(at time.Time) Unstored
	// Handover returns what another node needs to carry on from now. Hearing one fails unless it fits the log.
	Handover(now time.Time) Handover
}

// Load replays a log. The epoch must differ from that of every earlier load.
type Load func(id string, log []*stored.Event, epoch uint32, now time.Time) (Reducer, error)

// Unstored is the state that a room carries from one load to the next, when it can.
type Unstored struct {
	// Thinking is the time on a running clock since the last event. It is nil if none runs.
	Thinking *stored.Thinking

	LastPlay Landmark
	Revision stage.Revision
	Focus    stage.Focus
	Inputs   [2]Inputs // of each seat
}

// Landmark names an event. Its date tells it from one that took its place after
// the store lost the end of the log.
type Landmark struct {
	Position uint32
	UnixMs   int64
}
