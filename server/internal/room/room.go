// Package room runs matches and reviews. A room stores each change before it shows it, rings
// the table's alarms, asks its bots, and reloads it after a fault.
package room

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/room/trainer"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// room has no goroutine of its own: whoever brings a change carries it out under mu.
type room struct {
	hub *Hub
	id  string

	loaded  chan struct{} // closed once the first load has ended
	loadErr error

	mu          sync.Mutex
	committed   sync.Cond // signals the end of a commit
	table       Reducer
	bequest     Reducer // the last table that ran, until a later one has taken its focus
	hold        hold
	scene       *stage.Scene
	focus       stage.Focus
	links       map[*Local]struct{}
	broadcaster Broadcaster

	committing bool // mu is released meanwhile, so that cursor moves do not wait
	paused     bool
	closed     bool
	coaching   bool
	settling   *table.Table // the load whose result is being settled

	soundAt        time.Time // when the room was last known to run
	logSeenAt      time.Time // when the store last showed that it has the log
	savedThinking  *stored.Thinking
	thoughtAtPause *stored.Thinking // up to the start of the fault; nil unless paused

	alarm      table.Alarm
	alarmTimer *time.Timer
	asked      stage.Revision // the last question put to a bot
	countTimer *time.Timer    // pending count of the audience
	idleTimer  *time.Timer
}

// decision changes the table in ways that are not stored, or returns events and
// leaves it alone. It may be called more than once.
type decision func(t Reducer, now time.Time) ([]*stored.Event, error)

// run carries out a decision, and returns once its effect has been shown.
func (r *room) run(decide decision) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.runLocked(decide)
}

func (r *room) runLocked(decide decision) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			r.pause(fmt.Errorf("panic: %v", cause), zap.Stack("stack"))
			err = text.ErrPaused
		}
	}()
	for now := time.Now(); r.sound(now); now = time.Now() {
		events, refusal := decide(r.table, now)
		if errors.Is(refusal, games.ErrFailed) {
			r.pauseSince(now, refusal)
			return games.ErrFailed
		}
		if len(events) > 0 && r.committing {
			r.committed.Wait()
			continue
		}
		if len(events) > 0 {
			if err := r.commit(events); err != nil {
				r.pauseSince(now, err)
				break
			}
		}
		r.publish()
		return refusal
	}
	return text.ErrPaused
}

// updateLocked makes a change that is not stored. It is skipped while the room is paused.
func (r *room) updateLocked(change func(t Reducer, now time.Time)) {
	_ = r.runLocked(func(t Reducer, now time.Time) ([]*stored.Event, error) {
		change(t, now)
		return nil, nil
	})
}

// publish shows what has changed, and starts whatever the table now waits for.
func (r *room) publish() {
	switch r.table.TakeChange() {
	case stage.Unchanged:
	case stage.FocusChanged:
		r.focus = r.table.Focus()
		r.show()
	case stage.SceneChanged:
		r.scene, r.focus = r.table.Scene(time.Now()), r.table.Focus()
		r.show()
		r.startWork()
	}
	r.setAlarm(r.table.Alarm())
}

// startWork begins what the reducer needs done away from the room's lock.
func (r *room) startWork() {
	switch t := r.table.(type) {
	case *table.Table:
		r.askBot(t)
		r.settle(t)
	case *trainer.Review:
		r.coach(t)
	}
}

func (r *room) show() { r.broadcaster.Show(r.scene, r.focus) }

func (r *room) log() *zap.Logger { return r.hub.log.With(zap.String("game", r.id)) }
