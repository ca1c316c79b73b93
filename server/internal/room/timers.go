package room

import (
	"fmt"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// idleAfter is how long a room with no viewers and nothing to do stays in memory.
const idleAfter = time.Minute

func (r *room) setAlarm(alarm table.Alarm) {
	if alarm == r.alarm {
		return
	}
	r.alarm = alarm
	stop(&r.alarmTimer)
	if alarm != (table.Alarm{}) {
		r.alarmTimer = time.AfterFunc(time.Until(alarm.At), func() { r.ring(alarm) })
	}
}

func (r *room) ring(alarm table.Alarm) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.alarm == alarm {
		r.alarm = table.Alarm{}
	}
	err := r.runLocked(func(t Reducer, now time.Time) ([]*stored.Event, error) { return t.Ring(alarm, now) })
	if err != nil {
		r.pause(fmt.Errorf("alarm: %w", err))
	}
}

// watchIdle starts or stops the countdown to unloading.
func (r *room) watchIdle() {
	stop(&r.idleTimer)
	if len(r.links) > 0 || r.closed {
		return
	}
	r.idleTimer = time.AfterFunc(idleAfter, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if len(r.links) > 0 || r.closed || r.paused || r.committing || r.table.Busy() {
			r.watchIdle()
		} else {
			r.unlist(r.hold)
			r.close()
		}
	})
}

// close takes the room out of memory, and tells any viewers that are left.
func (r *room) close() {
	r.closed = true
	stop(&r.alarmTimer)
	stop(&r.countTimer)
	stop(&r.idleTimer)
	r.hub.forget(r)
	r.broadcaster.Evict()
}

func stop(timer **time.Timer) {
	if *timer != nil {
		(*timer).Stop()
		*timer = nil
	}
}
