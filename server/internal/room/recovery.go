package room

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const (
	loadPatience = 3 * time.Second
	reloadDelay  = 250 * time.Millisecond
	// maxRewind is the longest that a fault goes unnoticed while clocks are still saved.
	maxRewind = membership.Life + roundEvery
)

// start is the room's first load.
func (r *room) start(from origin) {
	defer close(r.first.done)
	loaded, err := r.load(from)
	r.mu.Lock()
	defer r.unlock()
	if r.first.err = err; err != nil {
		r.close()
	} else if !r.closed {
		r.install(loaded)
	}
}

// load opens the room's log, and recovers its running clock.
func (r *room) load(from origin) (*tenure, error) {
	opener := r.hub.opener
	opener.places <- struct{}{}
	defer func() { <-opener.places }()
	ctx, cancel := context.WithTimeout(r.hub.tasks.ctx, loadPatience)
	defer cancel()
	loaded, err := opener.open(ctx, r.id, from)
	if err != nil || loaded.created || loaded.handed {
		return loaded, err
	}
	if err := r.recoverClock(ctx, loaded); err != nil {
		r.hub.leases.doubt(r.id, loaded.hold)
		return nil, err
	}
	return loaded, nil
}

// install has the room run a fresh load, and tells that who is there.
func (r *room) install(loaded *tenure) {
	r.hub.leases.unlist(r.id, r.tenure.hold)
	r.tenure, r.carried.atPause, loaded.logSeenAt = loaded, nil, time.Now()
	var news []reducer.News
	for link := range r.audience.links {
		news = append(news, r.audience.attending(link))
	}
	if loaded.handed { // its viewers are on their way
		r.timers.gathering.restUntil = time.Now().Add(gatherRest)
	} else {
		news = append(news, reducer.Audience(r.audience.spectators()))
	}
	if r.carried.bequest != nil {
		news = append(news, reducer.Inherited(*r.carried.bequest))
	}
	if r.tell(news...); !loaded.paused {
		r.carried.bequest = nil
	}
	r.linksChanged()
}

// pause stops the room, tells its viewers, and reloads it as soon as it can.
// What the reducer holds is not trusted again.
func (r *room) pause(cause error, fields ...zap.Field) {
	began := r.tenure.soundAt
	if errors.Is(cause, errLapsed) { // a term ends this long after the store last answered
		began = began.Add(-membership.Life)
	}
	r.pauseSince(began, cause, fields...)
}

// pauseSince is pause for a fault that began at a known time, from which no clock is charged.
func (r *room) pauseSince(began time.Time, cause error, fields ...zap.Field) {
	if r.tenure.paused || r.closed {
		return
	}
	unstored := r.tenure.unstored(began)
	r.tenure.paused, r.carried.atPause, r.carried.bequest = true, unstored.Thinking, cmp.Or(r.carried.bequest, &unstored)
	r.hub.options.Metrics.Pauses.Inc()
	r.setAlarm(reducer.Alarm{})
	if !errors.Is(cause, errLapsed) { // the hub says that once for all rooms
		r.log().Error("room paused", append(fields, zap.Error(cause))...)
	}
	if r.audience.latest.scene != nil {
		r.audience.set(r.audience.latest.scene.Paused(began), r.audience.latest.focus)
	}
	r.hub.tasks.spawn(r.reload)
}

func (r *room) reload() {
	var logged bool
	for wait.For(r.hub.tasks.ctx, reloadDelay+rand.N(reloadDelay)) && r.stillWanted() {
		if !r.hub.Healthy() {
			continue
		}
		loaded, err := r.load(origin{})
		if err != nil && !beyondReach(err) {
			if !logged && r.hub.Healthy() && !r.hub.tasks.stopped() {
				logged = true
				r.log().Warn("a paused room cannot be loaded yet", zap.Error(err))
			}
			continue
		}
		r.mu.Lock()
		switch {
		case r.closed:
		case err != nil:
			r.log().Warn("room given up", zap.Error(err))
			if !r.hub.leases.draining.Load() { // else it stays listed, to be adopted
				r.hub.leases.unlist(r.id, r.tenure.hold)
			}
			r.close()
		default:
			r.install(loaded)
		}
		r.unlock()
		return
	}
}

// stillWanted waits out any commit, so that a reload sees all that it stored.
func (r *room) stillWanted() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.awaitCommit()
	return !r.closed
}
