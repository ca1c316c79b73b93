package table

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Hear implements reducer.Reducer.
func (t *Table) Hear(news reducer.News, now time.Time) ([]*stored.Event, error) {
	switch news := news.(type) {
	case reducer.Alarm:
		return t.ring(news, now)
	case reducer.Attending:
		t.attend(news.Player, news.Presence, now)
	case reducer.Dropped:
		t.drop(news.Player, now)
	case reducer.Expected:
		t.expect(news.Player, now)
	case reducer.Handover:
		return nil, t.takeOver(news, now)
	case reducer.Audience:
		t.setAudience(int(news))
	case reducer.Strained:
		t.painter.strained = bool(news)
	case reducer.Interrupted:
		t.clocks.recoverFrom(news...)
	case reducer.Inherited:
		t.inherit(news)
	case reducer.Stopping:
		if t.clocks.stop(now) {
			t.surface.Redraw()
		}
	}
	return nil, nil
}

// Unstored implements reducer.Reducer.
func (t *Table) Unstored(at time.Time) reducer.Unstored {
	return reducer.Unstored{
		Thinking: t.clocks.thinking(at),
		LastPlay: t.clocks.lastPlay,
		Revision: t.surface.Stamp.Revision,
		Focus:    t.focus.current(),
		Inputs:   [2]reducer.Inputs{t.match.seats[0].inputs, t.match.seats[1].inputs},
	}
}

// inherit takes over the focus and input numbers of an earlier load, if nothing has
// been stored since. A mover who is away brings their own focus on returning.
func (t *Table) inherit(earlier reducer.Inherited) {
	if !t.match.mover().connected || earlier.Revision.Position != t.surface.Stamp.Position || earlier.LastPlay != t.clocks.lastPlay {
		return
	}
	if t.focus.restore(t.match.game.Mover(), earlier.Revision, earlier.Focus) != nil {
		return
	}
	t.match.seats[0].inputs, t.match.seats[1].inputs = earlier.Inputs[0], earlier.Inputs[1]
}
