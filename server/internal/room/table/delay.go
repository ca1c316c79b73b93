package table

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// delayed is a table whose spectators are shown a second one, which plays the same log later.
type delayed struct {
	*Table
	late    *Table          // nil once it has caught up with a finished game
	pending []*stored.Event // what late has yet to play

	liveScene, lateScene *stage.Scene // as last drawn
}

// WithDelay returns the reducer for a table that has been loaded from a log.
// That is the table itself, unless its game has a broadcast delay.
func WithDelay(t *Table, log []*stored.Event, now time.Time) (reducer.Reducer, error) {
	if t.match.setup.BroadcastDelay() == 0 {
		return t, nil
	}
	d := &delayed{Table: t, late: newTable(t.library, t.match.id), pending: append([]*stored.Event(nil), log...)}
	d.late.surface.Stamp.Epoch = t.surface.Stamp.Epoch
	return d, d.catchUp(now)
}

// onAirAt returns when spectators see an event. The seats of an opening have no date of their own.
func (d *delayed) onAirAt(event *stored.Event) time.Time {
	return d.match.setup.OnAirAt(time.UnixMilli(max(event.GetUnixMs(), d.match.createdAt.UnixMilli())))
}

// catchUp plays the events that are due, each as of its own time, so that the clocks
// run as they did. Who sits down is no secret, and does not wait.
func (d *delayed) catchUp(now time.Time) error {
	for len(d.pending) > 0 {
		event := d.pending[0]
		at := d.onAirAt(event)
		if now.Before(at) && event.GetCreated() == nil && event.GetSeated() == nil && event.GetSeeded() == nil {
			break
		}
		if err := d.late.Apply(event, at); err != nil {
			return err
		}
		d.pending[0], d.pending = nil, d.pending[1:]
	}
	if len(d.pending) == 0 && d.match.result != nil {
		d.late, d.lateScene = nil, nil
		d.surface.Redraw()
	} else {
		d.copyPresence()
	}
	return nil
}

// copyPresence shows a player as away only while there is nothing left to show.
// The log does not say who was connected, and players leave when their game ends.
func (d *delayed) copyPresence() {
	for i := range d.match.seats {
		live, late := &d.match.seats[i], &d.late.match.seats[i]
		connected := live.connected || len(d.pending) > 0 && late.occupant != nil
		if connected != late.connected {
			late.connected, late.since = connected, live.since
			d.late.surface.Redraw()
		}
	}
}

// Apply implements reducer.Reducer.
func (d *delayed) Apply(event *stored.Event, now time.Time) error {
	if err := d.Table.Apply(event, now); err != nil || d.late == nil {
		return err
	}
	d.pending = append(d.pending, event)
	return d.catchUp(now)
}

// Hear implements reducer.Reducer.
func (d *delayed) Hear(news reducer.News, now time.Time) ([]*stored.Event, error) {
	events, err := d.Table.Hear(news, now)
	if err != nil || d.late == nil {
		return events, err
	}
	switch news := news.(type) {
	case reducer.Audience:
		d.late.setAudience(int(news))
	case reducer.Handover:
		d.late.surface.Stamp.Epoch = news.Stamp.Epoch
		d.late.setAudience(news.Audience)
	}
	d.late.painter.strained = d.painter.strained
	return events, d.catchUp(now)
}

// Alarm implements reducer.Reducer.
func (d *delayed) Alarm() reducer.Alarm {
	alarm := d.Table.Alarm()
	if len(d.pending) == 0 {
		return alarm
	}
	if at := d.onAirAt(d.pending[0]); alarm.Kind == noAlarm || at.Before(alarm.At) {
		return reducer.Alarm{At: at, Kind: broadcastAlarm}
	}
	return alarm
}

// Needs implements reducer.Reducer. Of the late table's jobs, only its chart is wanted.
func (d *delayed) Needs() reducer.Needs {
	needs := d.Table.Needs()
	if d.late != nil {
		needs.Jobs = append(needs.Jobs, d.late.painter.chartJobs("late chart")...)
	}
	return needs
}

// Draw implements reducer.Reducer.
func (d *delayed) Draw(now time.Time) (stage.Change, *stage.Scene, stage.Focus) {
	change, scene, focus := d.Table.Draw(now)
	if d.late == nil {
		return change, scene, focus
	}
	lateChanged := d.late.surface.TakeChange() == stage.SceneChanged
	if lateChanged {
		d.lateScene = d.late.Scene(now)
		d.lateScene.Choosing = stage.Choosing{}
	}
	if scene != nil {
		d.liveScene = scene
	} else if !lateChanged {
		return change, nil, focus
	}
	both := *d.liveScene
	both.Delayed = d.lateScene
	return stage.SceneChanged, &both, focus
}
