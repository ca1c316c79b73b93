// Package trainer is the reducer of a review: one viewer steps through a finished
// game and guesses its turns, while others may watch. Like package table it is
// pure, and a change is decided first and applied once it is stored.
package trainer

import (
	"errors"
	"fmt"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	retention = 30 * 24 * time.Hour
	// maxEvents bounds the log, which otherwise grows for as long as someone presses keys.
	maxEvents = 20_000
)

// Review is one study of one game, and a [reducer.Reducer].
type Review struct {
	id       string
	opened   *stored.ReviewOpened
	openedAt time.Time

	surface  stage.Surface
	playback playback
	analyst  analyst
	coach    coach
	guesser  guesser
	best     demonstration
	reporter reporter

	attended bool // the viewer is connected
	audience int
	inputs   reducer.Inputs // those of the viewer that have been dealt with
}

func newReview(id string, opened *stored.ReviewOpened, at time.Time, desk Desk) *Review {
	r := &Review{id: id, opened: opened, openedAt: at}
	r.playback = playback{surface: &r.surface}
	r.analyst = analyst{surface: &r.surface, playback: &r.playback, desk: desk, game: opened.GetOf(), expires: opened.GetExpiresUnixMs()}
	r.coach = coach{playback: &r.playback, analyst: &r.analyst, exercise: opened.GetExercise(), quick: opened.GetScript().GetSetup().GetVariant() == nil}
	r.best = demonstration{surface: &r.surface, playback: &r.playback}
	r.guesser = guesser{surface: &r.surface, playback: &r.playback, coach: &r.coach}
	return r
}

// Opening returns the first events of a review's log.
func Opening(opened *stored.ReviewOpened, now time.Time) []*stored.Event {
	opened.Format = table.Format
	return []*stored.Event{{UnixMs: now.UnixMilli(), Kind: &stored.Event_ReviewOpened{ReviewOpened: opened}}}
}

// Opens reports whether a log is a review's.
func Opens(log []*stored.Event) bool { return len(log) > 0 && log[0].GetReviewOpened() != nil }

// Load replays a log that Opens. The review rests at the stop that it was last sent to.
// The desk may be nil if its jobs will not be run.
func Load(library games.Library, desk Desk, id string, log []*stored.Event, epoch uint32, now time.Time) (_ *Review, err error) {
	opened := log[0].GetReviewOpened()
	if opened.GetFormat() > table.Format {
		return nil, fmt.Errorf("the log has format %d, and this release reads up to %d", opened.GetFormat(), table.Format)
	}
	r := newReview(id, opened, time.UnixMilli(log[0].GetUnixMs()), desk)
	if opened.GetOf() == "" { // release 1 did not name the game, so the review has an analysis of its own
		r.analyst.game, r.analyst.expires = id, now.Add(retention).UnixMilli()
	}
	r.surface.Stamp.Position, r.surface.Stamp.Epoch = 1, epoch
	if r.playback.replay, err = replay.Of(library, opened.GetScript()); err != nil {
		return nil, err
	}
	r.coach.notes = make([]note, len(r.playback.replay.Turns))
	r.analyst.appraisals = make([]*stored.Appraisal, min(len(r.coach.notes), analysis.MaxTurns))
	if exercise := opened.GetExercise(); exercise != nil {
		if err := r.pose(exercise); err != nil {
			return nil, err
		}
	}
	if err := r.study(opened.GetSubject()); err != nil {
		return nil, err
	}
	for _, event := range log[1:] {
		if err := r.Apply(event, now); err != nil {
			return nil, err
		}
		r.playback.cutTo(r.playback.target)
	}
	r.surface.Stamp.LoadedAt, r.surface.Stamp.AutoAt = r.surface.Stamp.Position, 0
	if r.surface.Redraw(); r.guesser.current == nil {
		r.surface.ChangedByItself() // makes a Next from before the load stale, as playback may not have reached this stop then
	}
	return r, nil
}

// Apply plays the next event of the log. After an error the review is unusable.
func (r *Review) Apply(event *stored.Event, now time.Time) (err error) {
	r.surface.Stamp.Position++
	r.surface.Redraw()
	r.best.stop(false)
	switch kind := event.GetKind().(type) {
	case *stored.Event_Went:
		err = r.applyWent(kind.Went, now)
	case *stored.Event_Guessing:
		err = r.guesser.applyGuessing(kind.Guessing.GetActions())
	case *stored.Event_Guessed:
		err = r.guesser.applyGuessed(kind.Guessed, now)
	case *stored.Event_Studied:
		err = r.study(kind.Studied)
	default:
		err = errors.New("its kind is unknown to this release")
	}
	if err != nil {
		return fmt.Errorf("event %d: %w", r.surface.Stamp.Position, err)
	}
	if r.coach.exercise != nil && r.reporter.at.IsZero() && r.coach.notes[len(r.coach.notes)-1].shown {
		r.reporter.at = time.UnixMilli(event.GetUnixMs())
	}
	if sender := event.GetSender(); sender != nil {
		r.inputs.Note(sender.GetRun(), sender.GetSeq())
	}
	return nil
}

// study turns to a side, at the last of its stops that the review had reached.
func (r *Review) study(subject pb.Side) error {
	if !slices.Contains(games.Sides[:], subject) {
		return errors.New("it names no side")
	}
	r.playback.subject = subject
	r.playback.stops = slices.DeleteFunc(r.playback.replay.Stops(subject), func(s replay.Stop) bool { return s.Turn < r.playback.from })
	r.guesser.drop()
	r.playback.cutTo(r.playback.stopBeyond(r.playback.target+1, -1).Frame)
	return nil
}

// Retention returns how long to keep the log once events have been added to it.
func (r *Review) Retention([]*stored.Event) time.Duration {
	if r.coach.exercise != nil {
		return exerciseRetention
	}
	return retention
}

// seated reports whether the player holds the remote.
func (r *Review) seated(player string) bool { return player == r.opened.GetViewer() }

// LastInput returns the number of the last input of that run whose effect the review holds, or 0.
func (r *Review) LastInput(player string, run uint32) uint32 {
	if r.seated(player) {
		return r.inputs.Last(run)
	}
	return 0
}

func (r *Review) applyWent(to *stored.Stop, now time.Time) error {
	at := slices.IndexFunc(r.playback.stops, func(s replay.Stop) bool { return s.Turn == int(to.GetTurn()) && s.Kind == to.GetKind() })
	if at < 0 {
		return errors.New("there is no such stop")
	}
	r.guesser.drop()
	r.playback.target, r.playback.pause = r.playback.stops[at].Frame, 0
	if !to.GetJumped() {
		r.coach.reveal()
	}
	switch {
	case to.GetJumped() || !r.playback.playing():
		r.playback.cutTo(r.playback.target)
	case r.playback.direction() > 0 && r.playback.onBlockedRoll():
		r.playback.schedule(now)
	default:
		r.playback.advance(now)
	}
	return nil
}

// Hear implements reducer.Reducer. No news is stored.
func (r *Review) Hear(news reducer.News, now time.Time) ([]*stored.Event, error) {
	switch news := news.(type) {
	case reducer.Alarm:
		switch {
		case news != r.Alarm() || news.At.IsZero():
		case r.best.showing():
			r.best.advance(now)
		default:
			r.playback.tick(now)
		}
	case reducer.Attending:
		if r.seated(news.Player) && !r.attended {
			r.attended = true
			r.surface.Redraw()
		}
	case reducer.Dropped:
		r.attended = r.attended && !r.seated(news.Player)
	case reducer.Expected:
		r.attended = r.attended && !r.seated(news.Player)
	case reducer.Handover:
		return nil, r.takeOver(news)
	case reducer.Audience:
		if r.audience != int(news) {
			r.audience = int(news)
			r.surface.Redraw()
		}
	}
	return nil, nil
}

// Alarm returns when playback takes its next step.
func (r *Review) Alarm() reducer.Alarm {
	if r.best.showing() {
		return reducer.Alarm{At: r.best.due}
	}
	return reducer.Alarm{At: r.playback.due}
}

// Needs asks for the marks and the analysis, or in an exercise to mark the answer and then report it.
func (r *Review) Needs() reducer.Needs {
	switch marking := r.coach.jobs(); {
	case r.coach.exercise == nil:
		return reducer.Needs{Jobs: append(r.analyst.jobs(r.attended), marking...)}
	case len(marking) > 0:
		return reducer.Needs{Jobs: marking, Busy: true}
	default:
		return r.report()
	}
}

// Unstored is empty: a review has no clock, and its viewer brings the focus back.
func (r *Review) Unstored(time.Time) reducer.Unstored { return reducer.Unstored{} }

// Handover implements reducer.Reducer. The next load reads the analysis from the desk.
func (r *Review) Handover(time.Time) reducer.Handover {
	h := reducer.Handover{Place: r.surface.Place(), Audience: r.audience}
	h.Seats[0].Inputs, h.Automatic = r.inputs, r.playback.playing() || r.best.showing()
	return h
}

func (r *Review) takeOver(h reducer.Handover) error {
	playing := h.Automatic
	h.Automatic = false
	if err := r.surface.GoOnFrom(h.Place); err != nil {
		return err
	}
	r.inputs, r.audience = h.Seats[0].Inputs, h.Audience
	if playing { // a load rests at the stop that playback had yet to reach
		r.surface.ChangedByItself()
	}
	return nil
}
