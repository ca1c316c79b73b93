package trainer

import (
	"time"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// demonstration plays the best turn on the board, in place of the real one at which
// playback rests. It is not stored, so a load goes back to the real one.
type demonstration struct {
	surface  *stage.Surface
	playback *playback

	game games.Game // nil unless one is showing
	left []string   // the actions to come
	due  time.Time  // of the next; zero when none is left
	done bool       // the viewer has seen it and has nowhere further to go
}

func (d *demonstration) showing() bool { return d.game != nil }

// start puts the pieces back, and shows the roll.
func (d *demonstration) start(actions []string, now time.Time) {
	d.game, d.left, d.due = d.playback.replay.Turns[d.playback.shown().Turn-1].Rolled, actions, now.Add(messagePause)
	d.playback.lastActions = nil
	d.surface.ChoiceChanged()
}

// advance plays the next action.
func (d *demonstration) advance(now time.Time) {
	next, action, _ := d.game.Play(d.left[0]) // the line has been checked
	d.playback.show(append(d.playback.lastActions, action))
	d.game, d.left, d.due = next, d.left[1:], now.Add(stepPause)
	if d.surface.Redraw(); len(d.left) == 0 {
		d.due = time.Time{}
		d.surface.ChangedByItself()
	}
}

// hurry plays the actions that are left, and reports whether there were any.
func (d *demonstration) hurry(now time.Time) bool {
	playing := len(d.left) > 0
	for len(d.left) > 0 {
		d.advance(now)
	}
	return playing
}

// stop goes back to the real turn, if it had been left.
func (d *demonstration) stop(done bool) {
	if d.showing() {
		d.playback.lastActions = nil
		d.surface.ChoiceChanged()
	}
	d.game, d.left, d.due, d.done = nil, nil, time.Time{}, done
}
