// Package room runs reducers, and knows no game. A room stores each change before
// it shows it, rings its reducer's alarms, does its jobs, and reloads it after a fault.
package room

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// room has no goroutine of its own: whoever brings a change carries it out under
// mu, and shows it to the viewers in unlock.
type room struct {
	hub   *Hub
	id    string
	first firstLoad

	mu         sync.Mutex
	committing bool      // mu is released meanwhile, so that cursor moves do not wait
	moving     bool      // mu is released meanwhile too, but every change waits
	committed  sync.Cond // signals the end of either
	closed     bool
	tenure     *tenure // has no reducer until the first load has ended
	carried    carried
	audience   audience
	timers     timers
}

type firstLoad struct {
	done chan struct{}
	err  error
}

// tenure is one load of a room. It lasts until a fault pauses it.
type tenure struct {
	reducer  reducer.Reducer
	hold     hold
	created  bool     // this load started the log
	handed   bool     // it carries on from another node's
	position int      // the length of the log
	players  []string // whom the log names
	paused   bool
	strained bool                // as the reducer was last told
	jobs     map[string]jobState // by name

	soundAt   time.Time // when it was last known to run
	logSeenAt time.Time // when the store last showed that it has the log
}

// unstored returns nothing if the reducer is too broken to say.
func (t *tenure) unstored(at time.Time) reducer.Unstored {
	defer func() { _ = recover() }()
	return t.reducer.Unstored(at)
}

// carryOn leaves handed false if the reducer cannot take the handover.
func (t *tenure) carryOn(handover reducer.Handover) {
	defer func() { _ = recover() }()
	_, err := t.reducer.Hear(handover, time.Now())
	t.handed = err == nil
}

// carried is what a room keeps from one tenure for the next.
type carried struct {
	bequest *reducer.Unstored // from the last tenure that ran, until another has taken it
	saved   *stored.Thinking  // the running clock, as the store has it
	atPause *stored.Thinking  // the same up to the start of the fault; nil unless paused
}

func newRoom(hub *Hub, id string) *room {
	r := &room{hub: hub, id: id, first: firstLoad{done: make(chan struct{})}, tenure: &tenure{}}
	r.committed.L, r.audience.links, r.timers.gathering.room = &r.mu, map[*Local]struct{}{}, r
	return r
}

// unlock releases mu, and returns once the viewers have been shown every change so
// far. Showing may write to sockets, which is why it waits until here.
func (r *room) unlock() {
	latest := r.audience.latest
	r.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			r.mu.Lock()
			defer r.unlock()
			r.pause(fmt.Errorf("panic: %v", cause), zap.Stack("stack"))
		}
	}()
	r.audience.show(latest)
}

// decision changes the reducer in ways that are not stored, or returns events and
// leaves it alone. It may be called more than once.
type decision func(t reducer.Reducer, now time.Time) ([]*stored.Event, error)

// run carries out a decision. The caller holds mu, which a commit releases for a while.
func (r *room) run(decide decision) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			r.pause(fmt.Errorf("panic: %v", cause), zap.Stack("stack"))
			err = text.ErrPaused
		}
	}()
	for now := time.Now(); r.sound(now); now = time.Now() {
		if r.moving {
			r.committed.Wait()
			continue
		}
		events, refusal := decide(r.tenure.reducer, now)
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

// tell gives the reducer news that it stores nothing for. A paused room drops it.
func (r *room) tell(news ...reducer.News) {
	_ = r.run(func(t reducer.Reducer, now time.Time) ([]*stored.Event, error) {
		for _, item := range news {
			_, _ = t.Hear(item, now)
		}
		return nil, nil
	})
}

// publish notes what has changed for the viewers, and starts whatever the reducer now waits for.
func (r *room) publish() {
	if t, strained := r.tenure, r.hub.options.Strain.Strained(); t.strained != strained {
		t.strained = strained
		_, _ = t.reducer.Hear(reducer.Strained(strained), time.Now()) // it stores nothing for that
	}
	switch change, scene, focus := r.tenure.reducer.Draw(time.Now()); change {
	case stage.Unchanged:
	case stage.FocusChanged:
		r.audience.set(r.audience.latest.scene, focus)
	case stage.SceneChanged:
		r.audience.set(scene, focus)
		r.startJobs()
	}
	r.setAlarm(r.tenure.reducer.Alarm())
}

func (r *room) log() *zap.Logger { return r.hub.log.With(zap.String("game", r.id)) }
