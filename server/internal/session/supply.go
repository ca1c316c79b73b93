package session

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// retryFeedAfter spaces the attempts of a feed that fails.
const retryFeedAfter = time.Second

// feeder keeps one feed going. Its methods are called with the session's turn held.
type feeder interface {
	// refresh returns how soon it is next due; with zero it waits for news. There
	// is news at the start, after a failure, and when the player has been notified.
	refresh(ctx context.Context, news bool) (again time.Duration, _ error)
	stop(ctx context.Context)
}

// supply gives a device's screens what they need: a link to their room, and their feeds.
type supply struct {
	session *Session
	running []*runningFeed // owned by the holder of the session's turn
	beacon  beacon         // the same
	noticed needs          // guarded by the session's mu

	stretchEnds stretchEnds // owned like running
}

type runningFeed struct {
	feed    ui.Feed
	feeder  feeder
	timer   *time.Timer
	failing bool
}

// needs is what a device asks of its session.
type needs struct {
	inGame   bool
	presence stage.Presence
	activity activity
	feeds    []ui.Feed
}

// changed reports whether the device now needs something else. The caller holds the session's mu.
func (u *supply) changed(d *device.Device) bool {
	return u.noticed.inGame != (d.Scene() != nil) || u.noticed.presence != d.Presence() ||
		u.noticed.activity != activityOf(d) || !slices.Equal(u.noticed.feeds, d.Feeds())
}

// arrange sees to the screens' needs, until they need nothing new.
func (u *supply) arrange() {
	for s := u.session; !s.retired; {
		var now needs
		s.with(func(d *device.Device) {
			if u.changed(d) {
				u.noticed = needs{d.Scene() != nil, d.Presence(), activityOf(d), slices.Clone(d.Feeds())}
			}
			now = u.noticed
		})
		u.beacon.show(s.host.Cluster.Roster(), now.activity)
		if !now.inGame {
			s.leave()
		} else {
			s.visit.attend(now.presence)
		}
		if u.keepOnly(now.feeds); !u.startOne(now.feeds) {
			return
		}
	}
}

// keepOnly stops every feed but those given.
func (u *supply) keepOnly(feeds []ui.Feed) {
	u.running = slices.DeleteFunc(u.running, func(r *runningFeed) bool {
		if slices.Contains(feeds, r.feed) {
			return false
		}
		r.timer.Stop()
		ctx, cancel := withPatience()
		defer cancel()
		r.feeder.stop(ctx)
		u.session.update(func(c *ui.Context) { c.Drop(r.feed) })
		return true
	})
}

// startOne starts the first of the feeds that is not running, and reports whether there was one.
func (u *supply) startOne(feeds []ui.Feed) bool {
	for _, feed := range feeds {
		if slices.ContainsFunc(u.running, func(r *runningFeed) bool { return r.feed == feed }) {
			continue
		}
		r := &runningFeed{feed: feed, feeder: u.session.feederOf(feed)}
		r.timer = time.AfterFunc(time.Hour, func() {
			u.session.background(func(ctx context.Context) error { return u.refresh(ctx, r, false) })
		})
		u.running = append(u.running, r)
		ctx, cancel := withPatience()
		u.session.logFailure(u.refresh(ctx, r, true))
		cancel()
		return true
	}
	return false
}

// refreshAll gives every feed news.
func (u *supply) refreshAll(ctx context.Context) (err error) {
	for _, r := range u.running {
		err = errors.Join(err, u.refresh(ctx, r, true))
	}
	return err
}

// refresh shows why a feed fails, for as long as it does.
func (u *supply) refresh(ctx context.Context, r *runningFeed, news bool) error {
	if !slices.Contains(u.running, r) { // its timer fired as it was stopped
		return nil
	}
	again, err := r.feeder.refresh(ctx, news || r.failing)
	if err != nil {
		again = retryFeedAfter
		u.session.explain(err)
	} else if r.failing {
		u.session.notify(text.Text{})
	}
	if r.failing = err != nil; again > 0 {
		r.timer.Reset(again)
	} else {
		r.timer.Stop()
	}
	return err
}
