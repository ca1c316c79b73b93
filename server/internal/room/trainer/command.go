package trainer

import (
	"time"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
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
	case c.Verb == stage.Step:
		return r.playback.step(c.Option, now), nil
	case c.Verb == stage.Jump:
		return r.playback.jump(c.Option)
	case c.Verb == stage.Switch:
		return &stored.Event{Kind: &stored.Event_Studied{Studied: games.Other(r.playback.subject)}}, nil
	case r.guesser.current != nil:
		return r.guesser.decide(c)
	default:
		return r.decidePlayback(c, now)
	}
}

func (r *Review) decidePlayback(c stage.Command, now time.Time) (*stored.Event, error) {
	confirms := c.Verb == stage.OK || c.Verb == stage.PointSquare || c.Verb == stage.PointOption
	switch {
	case c.Verb == stage.Arrow && !c.Repeat && c.Direction == cursor.Right:
		return r.playback.step(1, now), nil
	case c.Verb == stage.Arrow && !c.Repeat && c.Direction == cursor.Left:
		return r.playback.step(-1, now), nil
	case confirms && r.playback.atDecision():
		return guessing(nil), nil
	case confirms:
		return r.playback.step(1, now), nil
	case c.Verb == stage.Play && r.playback.atDecision():
		return r.guesser.extend(nil, c.Text)
	case c.Verb == stage.Arrow || c.Verb == stage.Menu || c.Verb == stage.Restore:
		return nil, nil
	default:
		return nil, stage.ErrNotNow
	}
}
