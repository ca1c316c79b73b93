package trainer

import (
	"cmp"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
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
	surface *stage.Surface
	replay  *replay.Replay
	subject pb.Side
	stops   []replay.Stop // the subject's
	from    int           // the first turn that has any

	frame, target int
	pause         int       // which of blockedPauses is running
	due           time.Time // of the next step; zero at rest

	lastActions []games.Action // of the turn so far
	actions     uint32         // how many have been shown
}

func (p *playback) playing() bool { return p.frame != p.target }

// direction is 1 while playing forwards, -1 backwards, and 0 at rest.
func (p *playback) direction() int { return cmp.Compare(p.target, p.frame) }

func (p *playback) shown() replay.Frame { return p.replay.Frames[p.frame] }

func (p *playback) onBlockedRoll() bool {
	return p.shown().Kind == replay.Roll && p.replay.Turns[p.shown().Turn-1].Blocked
}

// stopBeyond returns the nearest stop after a frame, or before it if by is -1. At either end it returns that end.
func (p *playback) stopBeyond(frame, by int) replay.Stop {
	at, found := slices.BinarySearchFunc(p.stops, frame, func(s replay.Stop, frame int) int { return s.Frame - frame })
	if by < 0 {
		at--
	} else if found {
		at++
	}
	return p.stops[min(max(at, 0), len(p.stops)-1)]
}

// nextRest passes over blocked rolls, which playback shows on its way and then leaves by itself.
func (p *playback) nextRest() replay.Stop {
	stop := p.stopBeyond(p.frame, 1)
	for stop.Kind == replay.Blocked {
		stop = p.stopBeyond(stop.Frame, 1)
	}
	return stop
}

// step is Next or Prev. In the direction that playback already has, it hurries to the coming stop.
func (p *playback) step(by int, now time.Time) *stored.Event {
	stop := p.stopBeyond(p.frame, by)
	switch {
	case by == p.direction():
		for p.frame != stop.Frame {
			p.advance(now)
		}
		return nil
	case stop.Frame == p.target && !p.playing():
		return nil
	case by > 0:
		return went(p.nextRest())
	default:
		return went(stop)
	}
}

func (p *playback) jump(turn int) (*stored.Event, error) {
	at := slices.IndexFunc(p.stops, func(s replay.Stop) bool { return s.Turn == turn && s.Kind == replay.PreMove })
	if at < 0 {
		return nil, stage.ErrNotNow
	}
	event := went(p.stops[at])
	event.GetWent().Jumped = true
	return event, nil
}

func went(stop replay.Stop) *stored.Event {
	return &stored.Event{Kind: &stored.Event_Went{Went: &stored.Stop{Turn: uint32(stop.Turn), Kind: stop.Kind}}}
}

// cutTo rests on a frame at once.
func (p *playback) cutTo(frame int) {
	if frame != p.frame {
		p.lastActions = nil
	}
	p.frame, p.target, p.pause, p.due = frame, frame, 0, time.Time{}
}

// advance shows the next frame on the way to the target.
func (p *playback) advance(now time.Time) {
	by := p.direction()
	later := max(p.frame, p.frame+by)
	if frame := p.replay.Frames[later]; frame.Kind == replay.Action {
		turn := p.replay.Turns[frame.Turn-1]
		made, _ := play(turn.Rolled, turn.Actions[:frame.Played]) // the replay has been checked
		if by > 0 {
			p.show(made.actions)
		} else {
			p.undo(made.actions[frame.Played-1])
		}
	}
	p.frame, p.pause = p.frame+by, 0
	if p.surface.Redraw(); p.stopBeyond(p.frame-by, by).Frame == p.frame {
		p.surface.ChangedByItself()
	}
	p.schedule(now)
}

// show has clients mark a turn's actions so far, and animate the last.
func (p *playback) show(actions []games.Action) {
	p.lastActions, p.actions = slices.Clip(actions), p.actions+1
}

// undo has clients animate an action backwards.
func (p *playback) undo(action games.Action) {
	undone := &pb.Action{Name: action.GetName()}
	for _, slide := range action.GetSlides() {
		undone.Slides = append(undone.Slides, &pb.Slide{Piece: slide.GetPiece(), From: slide.GetTo(), To: slide.GetFrom()})
	}
	p.show([]games.Action{games.Narrated(undone, text.New("action.undone", action.Words))})
}

func (p *playback) schedule(now time.Time) {
	switch kind := p.shown().Kind; {
	case !p.playing():
		p.due = time.Time{}
	case p.onBlockedRoll() && p.direction() > 0:
		p.due = now.Add(blockedPauses[p.pause])
	case kind == replay.Offer || kind == replay.Acceptance:
		p.due = now.Add(messagePause)
	default:
		p.due = now.Add(stepPause)
	}
}

// atDecision reports whether the review rests where a turn can be guessed.
func (p *playback) atDecision() bool {
	stop := p.stopBeyond(p.frame+1, -1)
	return !p.playing() && stop.Kind == replay.PreMove && !stop.Partial
}

// tick takes the step that is due.
func (p *playback) tick(now time.Time) {
	switch {
	case !p.playing():
	case p.onBlockedRoll() && p.direction() > 0 && p.pause < len(blockedPauses)-1:
		p.pause++
		p.surface.Redraw()
		p.schedule(now)
	default:
		p.advance(now)
	}
}
