package room

import (
	"fmt"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// idleAfter is how long a room with no viewers and nothing to do stays in memory.
const idleAfter = time.Minute

// timers is what a room waits for.
type timers struct {
	alarm reducer.Alarm
	ring  *time.Timer // for the alarm
	count *time.Timer // of the audience
	idle  *time.Timer

	gathering gathering
}

func (r *room) setAlarm(alarm reducer.Alarm) {
	if alarm == r.timers.alarm {
		return
	}
	r.timers.alarm = alarm
	stop(&r.timers.ring)
	if alarm != (reducer.Alarm{}) {
		r.timers.ring = time.AfterFunc(time.Until(alarm.At), func() { r.ring(alarm) })
	}
}

func (r *room) ring(alarm reducer.Alarm) {
	r.mu.Lock()
	defer r.unlock()
	if r.timers.alarm == alarm {
		r.timers.alarm = reducer.Alarm{}
	}
	err := r.run(func(t reducer.Reducer, now time.Time) ([]*stored.Event, error) { return t.Hear(alarm, now) })
	if err != nil {
		r.pause(fmt.Errorf("alarm: %w", err))
	}
}

// watchIdle starts or stops the countdown to unloading.
func (r *room) watchIdle() {
	stop(&r.timers.idle)
	if len(r.audience.links) > 0 || r.closed {
		return
	}
	r.timers.idle = time.AfterFunc(idleAfter, func() {
		r.mu.Lock()
		defer r.unlock()
		if len(r.audience.links) > 0 || r.closed || r.committing || r.moving || r.busy() {
			r.watchIdle()
		} else {
			r.hub.leases.unlist(r.id, r.tenure.hold)
			r.close()
		}
	})
}

// busy is also true of a room that cannot run, which must stay to be reloaded.
func (r *room) busy() bool {
	busy := true
	_ = r.run(func(t reducer.Reducer, _ time.Time) ([]*stored.Event, error) {
		busy = t.Needs().Busy
		return nil, nil
	})
	return busy
}

// close takes the room out of memory. Any viewers that are left are evicted at the next unlock.
func (r *room) close() {
	r.closed = true
	stop(&r.timers.ring)
	stop(&r.timers.count)
	stop(&r.timers.idle)
	stop(&r.timers.gathering.timer)
	r.hub.forget(r)
	r.audience.setClosed()
}

func stop(timer **time.Timer) {
	if *timer != nil {
		(*timer).Stop()
		*timer = nil
	}
}
