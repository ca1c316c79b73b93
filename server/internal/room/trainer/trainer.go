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
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	retention = 30 * 24 * time.Hour
	// maxEvents bounds the log, which otherwise grows for as long as someone presses keys.
	maxEvents = 20_000
)

// Review is one study of one game. It is not safe for concurrent use.
type Review struct {
	stage.Surface

	id       string
	opened   *stored.ReviewOpened
	openedAt time.Time
	replay   *replay.Replay
	subject  pb.Side
	stops    []replay.Stop
	notes    []note // by turn, from 0

	playback
	guess *guess // nil unless one is being entered

	lastAction *pb.Action
	actions    uint32 // how many have been shown

	attended bool // the viewer is connected
	audience int
	run, seq uint32 // the viewer's last input that has been dealt with
}

// Opening returns the first events of a review's log.
func Opening(script *stored.Script, viewer string, subject pb.Side, code string, now time.Time) []*stored.Event {
	opened := &stored.ReviewOpened{Format: table.Format, Script: script, Viewer: viewer, Subject: subject, Code: code}
	return []*stored.Event{{UnixMs: now.UnixMilli(), Kind: &stored.Event_ReviewOpened{ReviewOpened: opened}}}
}

// Opens reports whether a log is a review's.
func Opens(log []*stored.Event) bool { return len(log) > 0 && log[0].GetReviewOpened() != nil }

// Load replays a log that Opens. The review rests at the stop that it was last sent to.
func Load(library games.Library, id string, log []*stored.Event, epoch uint32, now time.Time) (_ *Review, err error) {
	opened := log[0].GetReviewOpened()
	if opened.GetFormat() > table.Format {
		return nil, fmt.Errorf("the log has format %d, and this release reads up to %d", opened.GetFormat(), table.Format)
	}
	r := &Review{id: id, opened: opened, openedAt: time.UnixMilli(log[0].GetUnixMs())}
	r.Stamp.Position, r.Stamp.Epoch = 1, epoch
	if r.replay, err = replay.Of(library, opened.GetScript()); err != nil {
		return nil, err
	}
	r.notes = make([]note, len(r.replay.Turns))
	if err := r.study(opened.GetSubject()); err != nil {
		return nil, err
	}
	for _, event := range log[1:] {
		if err := r.Apply(event, now); err != nil {
			return nil, err
		}
		r.cutTo(r.target)
	}
	r.Stamp.LoadedAt, r.Stamp.AutoAt = r.Stamp.Position, 0
	if r.Redraw(); r.guess == nil {
		r.ChangedByItself() // a Next from before may have been meant for a stop on the way here
	}
	return r, nil
}

// Apply plays the next event of the log. After an error the review is unusable.
func (r *Review) Apply(event *stored.Event, now time.Time) (err error) {
	r.Stamp.Position++
	r.Redraw()
	switch kind := event.GetKind().(type) {
	case *stored.Event_Went:
		err = r.applyWent(kind.Went, now)
	case *stored.Event_Guessing:
		err = r.applyGuessing(kind.Guessing.GetActions())
	case *stored.Event_Guessed:
		err = r.applyGuessed(kind.Guessed.GetActions(), now)
	case *stored.Event_Studied:
		err = r.study(kind.Studied)
	default:
		err = errors.New("its kind is unknown to this release")
	}
	if err != nil {
		return fmt.Errorf("event %d: %w", r.Stamp.Position, err)
	}
	if sender := event.GetSender(); sender != nil {
		r.run, r.seq = sender.GetRun(), sender.GetSeq()
	}
	return nil
}

// study turns to a side, at the last of its stops that the review had reached.
func (r *Review) study(subject pb.Side) error {
	if !slices.Contains(games.Sides[:], subject) {
		return errors.New("it names no side")
	}
	r.subject, r.stops = subject, r.replay.Stops(subject)
	r.dropGuess()
	r.cutTo(r.stopBeyond(r.target+1, -1).Frame)
	return nil
}

// Retention returns how long to keep the log once events have been added to it.
func (r *Review) Retention([]*stored.Event) time.Duration { return retention }

// Busy is false: a review does nothing with nobody there.
func (r *Review) Busy() bool { return false }

// Seated reports whether the player holds the remote.
func (r *Review) Seated(player string) bool { return player == r.opened.GetViewer() }

// LastInput returns the number of the last input of that run whose effect the review holds, or 0.
func (r *Review) LastInput(player string, run uint32) uint32 {
	if r.Seated(player) && run == r.run {
		return r.seq
	}
	return 0
}

// Attend records that a player is connected.
func (r *Review) Attend(player string, _ stage.Presence, _ time.Time) {
	if r.Seated(player) && !r.attended {
		r.attended = true
		r.Redraw()
	}
}

// Drop records that a player has no connection left.
func (r *Review) Drop(player string, _ time.Time) { r.attended = r.attended && !r.Seated(player) }

// SetAudience records how many are watching.
func (r *Review) SetAudience(spectators int) {
	if r.audience != spectators {
		r.audience = spectators
		r.Redraw()
	}
}
