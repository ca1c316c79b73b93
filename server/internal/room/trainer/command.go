package trainer

import (
	"time"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var errWornOut = text.Refuse(pb.Reason_REASON_ROOM_FULL, "refusal.review_full")

// Decide carries out a command, or returns the events that will.
func (r *Review) Decide(c stage.Command, now time.Time) ([]*stored.Event, error) {
	if !r.seated(c.Player) {
		return nil, stage.ErrSpectator
	}
	// A step can be stale too: one pressed to hurry playback must not skip the stop that playback has since reached.
	if (c.Verb <= stage.Play || c.Verb == stage.Step) && r.surface.Stamp.Stale(c.Seen, c.Verb >= stage.OK || r.guesser.current == nil) {
		return nil, text.ErrStale
	}
	event, err := r.decide(c, now)
	switch {
	case err != nil:
		return nil, err
	case event == nil:
		if c.Seq != 0 {
			r.inputs.Note(c.Run, c.Seq)
		}
		return nil, nil
	case r.surface.Position() >= maxEvents:
		return nil, errWornOut
	case c.Seq != 0:
		event.Sender = &stored.Sender{Side: r.playback.subject, Run: c.Run, Seq: c.Seq}
	}
	event.UnixMs = now.UnixMilli()
	return []*stored.Event{event}, nil
}

func (r *Review) decide(c stage.Command, now time.Time) (*stored.Event, error) {
	switch {
	case r.best.showing() && c.Verb != stage.Jump && c.Verb != stage.Switch:
		return r.decideBest(c, now), nil
	case c.Verb == stage.Step:
		return r.playback.step(c.Option, now), nil
	case c.Verb == stage.Jump:
		return r.playback.jump(c.Option)
	case c.Verb == stage.Switch && r.coach.exercise == nil:
		return &stored.Event{Kind: &stored.Event_Studied{Studied: games.Other(r.playback.subject)}}, nil
	case r.guesser.current != nil:
		return r.guesser.decide(c)
	default:
		return r.decidePlayback(c, now)
	}
}

func (r *Review) decidePlayback(c stage.Command, now time.Time) (*stored.Event, error) {
	switch {
	case presses(c, cursor.Right):
		return r.playback.step(1, now), nil
	case presses(c, cursor.Left):
		return r.playback.step(-1, now), nil
	case confirms(c) && r.playback.atDecision():
		return guessing(nil), nil
	case confirms(c):
		if feedback := r.feedback(); feedback != nil && feedback.OffersBest {
			r.best.start(feedback.Best.Actions, now)
			return nil, nil
		}
		return r.playback.step(1, now), nil
	case c.Verb == stage.Play && r.playback.atDecision():
		return r.guesser.extend(nil, c.Text)
	case c.Verb == stage.Arrow || c.Verb == stage.Menu || c.Verb == stage.Restore:
		return nil, nil
	default:
		return nil, stage.ErrNotNow
	}
}

// decideBest goes on from the best turn as from the real one, or back to the real one.
func (r *Review) decideBest(c stage.Command, now time.Time) *stored.Event {
	switch {
	case presses(c, cursor.Left) || c.Verb == stage.Back || c.Verb == stage.Step && c.Option < 0:
		r.best.stop(false)
	case !confirms(c) && !presses(c, cursor.Right) && c.Verb != stage.Step:
	case r.best.hurry(now):
	case r.playback.shown().Kind == replay.End:
		r.best.stop(true)
	default:
		return r.playback.step(1, now)
	}
	return nil
}

func confirms(c stage.Command) bool {
	return c.Verb == stage.OK || c.Verb == stage.PointSquare || c.Verb == stage.PointOption
}

func presses(c stage.Command, direction cursor.Direction) bool {
	return c.Verb == stage.Arrow && !c.Repeat && c.Direction == direction
}
