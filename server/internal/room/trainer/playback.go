package trainer

import (
	"cmp"
	"errors"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	stepPause    = 600 * time.Millisecond
	messagePause = 1200 * time.Millisecond
)

// blockedPauses are for a blocked roll's dice, for the notice in their place, and for neither.
var blockedPauses = [...]time.Duration{800 * time.Millisecond, 1800 * time.Millisecond, 400 * time.Millisecond}

// playback walks from frame to frame until it reaches its target, which is a stop.
type playback struct {
	frame, target int
	pause         int       // which of blockedPauses is running
	due           time.Time // of the next step; zero at rest
}

func (r *Review) playing() bool { return r.frame != r.target }

// direction is 1 while playing forwards, -1 backwards, and 0 at rest.
func (r *Review) direction() int { return cmp.Compare(r.target, r.frame) }

func (r *Review) shown() replay.Frame { return r.replay.Frames[r.frame] }

func (r *Review) onBlockedRoll() bool {
	return r.shown().Kind == replay.Roll && r.replay.Turns[r.shown().Turn-1].Blocked
}

// stopBeyond returns the nearest stop after a frame, or before it if by is -1. At either end it returns that end.
func (r *Review) stopBeyond(frame, by int) replay.Stop {
	at, found := slices.BinarySearchFunc(r.stops, frame, func(s replay.Stop, frame int) int { return s.Frame - frame })
	if by < 0 {
		at--
	} else if found {
		at++
	}
	return r.stops[min(max(at, 0), len(r.stops)-1)]
}

// nextRest passes over blocked rolls, which playback shows on its way and then leaves by itself.
func (r *Review) nextRest() replay.Stop {
	stop := r.stopBeyond(r.frame, 1)
	for stop.Kind == replay.Blocked {
		stop = r.stopBeyond(stop.Frame, 1)
	}
	return stop
}

// step is Next or Prev. In the direction that playback already has, it hurries to the coming stop.
func (r *Review) step(by int, now time.Time) *stored.Event {
	stop := r.stopBeyond(r.frame, by)
	switch {
	case by == r.direction():
		for r.frame != stop.Frame {
			r.advance(now)
		}
		return nil
	case stop.Frame == r.target && !r.playing():
		return nil
	case by > 0:
		return went(r.nextRest())
	default:
		return went(stop)
	}
}

func (r *Review) jump(turn int) (*stored.Event, error) {
	at := slices.IndexFunc(r.stops, func(s replay.Stop) bool { return s.Turn == turn && s.Kind == replay.PreMove })
	if at < 0 {
		return nil, stage.ErrNotNow
	}
	event := went(r.stops[at])
	event.GetWent().Jumped = true
	return event, nil
}

func went(stop replay.Stop) *stored.Event {
	return &stored.Event{Kind: &stored.Event_Went{Went: &stored.Stop{Turn: uint32(stop.Turn), Kind: stop.Kind}}}
}

func (r *Review) applyWent(to *stored.Stop, now time.Time) error {
	at := slices.IndexFunc(r.stops, func(s replay.Stop) bool { return s.Turn == int(to.GetTurn()) && s.Kind == to.GetKind() })
	if at < 0 {
		return errors.New("there is no such stop")
	}
	r.dropGuess()
	r.target, r.pause = r.stops[at].Frame, 0
	switch {
	case to.GetJumped() || !r.playing():
		r.cutTo(r.target)
	case r.direction() > 0 && r.onBlockedRoll():
		r.schedule(now)
	default:
		r.advance(now)
	}
	return nil
}

// cutTo rests on a frame at once.
func (r *Review) cutTo(frame int) {
	if frame != r.frame {
		r.lastAction = nil
	}
	r.playback = playback{frame: frame, target: frame}
}

// advance shows the next frame on the way to the target.
func (r *Review) advance(now time.Time) {
	by := r.direction()
	later := max(r.frame, r.frame+by)
	if frame := r.replay.Frames[later]; frame.Kind == replay.Action {
		_, action, _ := r.replay.Frames[later-1].Game.Play(r.replay.Turns[frame.Turn-1].Actions[frame.Played-1])
		r.show(action, by)
	}
	r.frame, r.pause = r.frame+by, 0
	if r.Redraw(); r.stopBeyond(r.frame-by, by).Frame == r.frame {
		r.ChangedByItself()
	}
	r.schedule(now)
}

// show has clients animate an action, or its undoing if by is -1.
func (r *Review) show(action *pb.Action, by int) {
	if r.lastAction, r.actions = action, r.actions+1; by > 0 {
		return
	}
	r.lastAction = &pb.Action{Name: action.GetName(), Spoken: text.New("action.undone", text.Worded(action.GetSpoken())).Wire()}
	for _, slide := range action.GetSlides() {
		r.lastAction.Slides = append(r.lastAction.Slides, &pb.Slide{Piece: slide.GetPiece(), From: slide.GetTo(), To: slide.GetFrom()})
	}
}

func (r *Review) schedule(now time.Time) {
	switch kind := r.shown().Kind; {
	case !r.playing():
		r.due = time.Time{}
	case r.onBlockedRoll() && r.direction() > 0:
		r.due = now.Add(blockedPauses[r.pause])
	case kind == replay.Offer || kind == replay.Acceptance:
		r.due = now.Add(messagePause)
	default:
		r.due = now.Add(stepPause)
	}
}

// Alarm returns when playback takes its next step.
func (r *Review) Alarm() table.Alarm { return table.Alarm{At: r.due} }

// Ring takes that step, unless a key has since changed it. Nothing is stored.
func (r *Review) Ring(alarm table.Alarm, now time.Time) ([]*stored.Event, error) {
	switch {
	case alarm != r.Alarm() || !r.playing():
	case r.onBlockedRoll() && r.direction() > 0 && r.pause < len(blockedPauses)-1:
		r.pause++
		r.Redraw()
		r.schedule(now)
	default:
		r.advance(now)
	}
	return nil, nil
}
