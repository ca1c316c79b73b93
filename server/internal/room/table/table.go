// Package table is the reducer of a match. It is pure: time is passed in, and
// the dice follow from a stored secret.
//
// A change takes two steps, so that it can be stored before anyone sees it.
// Decide and Hear return events and leave the table as it was; Apply plays one
// stored event. Changes that are never stored, such as cursor moves and
// presence, happen at once and return no events.
package table

import (
	"errors"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Format is the version of the logs that this package writes, and the highest it reads.
const Format = 1

// firstLoadWithin tells a new game from one that is loaded again, as no outage is noticed sooner.
const firstLoadWithin = time.Second

// Table is one match, and a [reducer.Reducer]. It passes commands and events to
// its parts, each of which knows only those above it in this list.
type Table struct {
	library         games.Library
	resultRetention time.Duration

	surface  stage.Surface
	match    match
	offers   offers
	referee  referee
	clocks   clocks
	focus    focus
	planner  planner
	schedule schedule
	painter  painter
	errands  errands
}

func newTable(library games.Library, id string) *Table {
	t := &Table{library: library, resultRetention: gameRetention, match: match{terms: terms{id: id}}}
	m, surface := &t.match, &t.surface
	t.offers = offers{match: m}
	t.referee = referee{match: m, offers: &t.offers}
	t.clocks = clocks{match: m}
	t.focus = focus{match: m, surface: surface}
	t.planner = planner{match: m, surface: surface, focus: &t.focus, offers: &t.offers, referee: &t.referee}
	t.schedule = schedule{match: m, surface: surface, focus: &t.focus, offers: &t.offers, referee: &t.referee, clocks: &t.clocks, planner: &t.planner}
	t.painter = painter{match: m, surface: surface, focus: &t.focus, offers: &t.offers, clocks: &t.clocks, planner: &t.planner}
	t.errands = errands{match: m, surface: surface, offers: &t.offers, painter: &t.painter}
	return t
}

// Load replays a log. The epoch must differ from that of every earlier load.
func Load(library games.Library, id string, log []*stored.Event, epoch uint32, now time.Time) (*Table, error) {
	if len(log) == 0 || log[0].GetCreated() == nil {
		return nil, errors.New("the log does not start with a game")
	}
	t := newTable(library, id)
	t.surface.Stamp.Epoch = epoch
	for _, event := range log {
		if err := t.Apply(event, now); err != nil {
			return nil, err
		}
	}
	t.surface.Stamp.LoadedAt = t.surface.Stamp.Position
	t.painter.reloaded = now.Sub(t.match.createdAt) >= firstLoadWithin
	t.clocks.holdUntil = now.Add(recoveryHold)
	return t, nil
}

// RunErrandsIn gives the table a lobby, without which it asks for no errands.
func (t *Table) RunErrandsIn(lobby Lobby) { t.errands.lobby = lobby }

// Position returns the length of the log.
func (t *Table) Position() int { return t.surface.Position() }

// Summary describes the game as it stands.
func (t *Table) Summary() stage.Summary { return t.painter.summary() }

// Scene describes the table as it is now.
func (t *Table) Scene(now time.Time) *stage.Scene { return t.painter.scene(now, t.errands.aftermath()) }

// Draw implements reducer.Reducer.
func (t *Table) Draw(now time.Time) (change stage.Change, scene *stage.Scene, focus stage.Focus) {
	if change = t.surface.TakeChange(); change == stage.SceneChanged {
		scene = t.Scene(now)
	}
	return change, scene, t.focus.current()
}

// Alarm implements reducer.Reducer.
func (t *Table) Alarm() reducer.Alarm { return t.schedule.next() }

// Needs implements reducer.Reducer. A table is busy while its game moves on with nobody there.
func (t *Table) Needs() reducer.Needs {
	needs := reducer.Needs{Jobs: append(t.errands.jobs(), t.painter.chartJobs("chart")...), Busy: t.errands.busy()}
	needs.Busy = needs.Busy || t.match.seats[0].expected() || t.match.seats[1].expected()
	if m := &t.match; m.result == nil {
		plan, thinking := t.planner.job()
		if thinking {
			needs.Jobs = append(needs.Jobs, plan)
		}
		timed := t.clocks.control != nil && m.online() && m.underWay()
		expires := m.booking() != nil && !m.underWay() // the operator is told of its end even if nobody comes
		needs.Busy = needs.Busy || expires || thinking || t.planner.botReady() || timed || t.clocks.runningSide() != games.Nobody
	}
	return needs
}
