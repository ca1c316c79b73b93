package device

import (
	"strings"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// Enter shows a game in place of whatever was showing. If no input asked for
// it, keys that were meant for the screens before are stale.
func (d *Device) Enter(scene *stage.Scene, focus stage.Focus, asked bool, now time.Time) {
	d.now = now
	if d.has(channelScreen) && !asked {
		d.closeTo(channelScreen)
	} else {
		d.closeTo(homeScreen)
		d.stack[0].row = ""
	}
	d.open(boardScreen, "")
	d.top().unasked = !asked
	d.game, d.notice, d.flipped, d.resultShown = scene.ID, nil, false, false
	d.Show(scene, focus, now)
}

// Leave stops showing the game.
func (d *Device) Leave() {
	if at := d.index(boardScreen); at >= 0 {
		d.keep(at)
	}
}

// Scene returns the table that is showing, or nil.
func (d *Device) Scene() *stage.Scene { return d.scene }

// Show takes what a room shows. It ignores any game but the one entered.
func (d *Device) Show(scene *stage.Scene, focus stage.Focus, now time.Time) {
	if scene.ID != d.game {
		return
	}
	before, focusBefore, guidedBefore := d.scene, d.focus, d.guided()
	d.now, d.scene, d.focus = now, scene, focus
	if scene == before {
		if d.guided() != guidedBefore {
			d.redraw()
		} else if focus != focusBefore && d.seesFocus() {
			d.mark(stage.FocusChanged)
		}
		return
	}
	if before != nil && d.top().name == boardScreen && d.seated() && contextChanged(before.Stamp, scene.Stamp) {
		d.cancelOK(nil)
	}
	d.followResult()
	d.followOffer()
	d.redraw()
}

func contextChanged(before, after stage.Stamp) bool {
	if before.Epoch != after.Epoch { // a recovery alone changes nothing
		return before.MeaningAt != after.MeaningAt
	}
	return before.Context != after.Context
}

func (d *Device) followResult() {
	if d.scene.Result == nil {
		d.resultShown = false
		if d.has(resultScreen) { // the store lost the end of the game
			d.closeTo(boardScreen)
		}
		return
	}
	if d.resultShown || d.lesson() != nil || d.has(channelScreen) {
		return
	}
	d.resultShown = true
	d.closeTo(boardScreen)
	d.interrupt(resultScreen, "")
}

func (d *Device) followOffer() {
	var asked string
	if offer := d.scene.Table.GetOffer(); offer != nil && !d.reviewing() && d.holds(games.Other(offer.GetBy())) {
		asked = offer.GetKind().String()
	}
	if at := d.index(offerScreen); at >= 0 && (asked == "" || d.stack[at].subject != asked) {
		d.keep(at)
	}
	if asked != "" && !d.has(offerScreen) {
		d.interrupt(offerScreen, asked)
	}
}

func (d *Device) holds(side pb.Side) bool {
	return side != games.Nobody && d.scene.Seat(side).Device == d.id
}

func (d *Device) seated() bool { return d.side() != games.Nobody }

// side returns the device's seat; with both, the one that is to act.
func (d *Device) side() pb.Side {
	for _, side := range [...]pb.Side{d.scene.Awaited, games.Other(d.scene.Awaited)} {
		if d.holds(side) {
			return side
		}
	}
	return games.Nobody
}

func (d *Device) mode() pb.Mode { return d.scene.Setup.GetMode() }

// committed reports whether the device is in a game that another person is waiting on.
func (d *Device) committed() bool {
	return d.scene != nil && d.mode() == pb.Mode_MODE_ONLINE && d.seated() &&
		d.scene.Result == nil && d.scene.Table.GetPhase() != pb.Phase_PHASE_WAITING
}

func (d *Device) onTurn() bool { return d.holds(d.scene.Table.GetMover()) }

// seesFocus reports whether the mover's cursor is drawn on this device.
func (d *Device) seesFocus() bool {
	return d.top().name == boardScreen && (d.onTurn() || !d.scene.Setup.GetHideCursor())
}

// Focus fills in the focus as the device sees it, reusing its revision.
func (d *Device) Focus(focus *pb.Focus) {
	if focus.Revision == nil {
		focus.Revision = &pb.Revision{}
	}
	revision, stamp := focus.Revision, &d.scene.Stamp
	revision.Position, revision.Epoch, revision.Focus = stamp.Position, stamp.Epoch, d.focus.Count
	focus.Cursor, focus.InHand = "", ""
	if d.seesFocus() {
		focus.Cursor, focus.InHand = d.focus.Cursor, d.focus.InHand
	}
}

// drawTable adds to a view what is this device's own about the table.
func (d *Device) drawTable(view *pb.View) {
	scene := d.scene
	view.Screen.Layout = pb.Layout_LAYOUT_DIALOG
	if d.top().name == boardScreen {
		view.Screen.Layout = pb.Layout_LAYOUT_BOARD
	}
	if scene.Table.GetPaused() {
		view.Screen.Notice = say("notice.paused", "Paused while the server recovers.")
	}
	view.TableAgeMs = uint32(max(d.now.Sub(scene.At), 0).Milliseconds())
	d.Focus(view.Focus)
	for _, side := range games.Sides {
		if d.holds(side) {
			view.Seats = append(view.Seats, side)
			view.WantsSeed = view.WantsSeed || scene.Seat(side).WantsSeed
		}
	}
	switch len(view.Seats) {
	case 0:
		view.Flipped = d.flipped != (d.reviewing() && scene.Flipped)
	case 1:
		view.Flipped = view.Seats[0] == games.Black
	default:
		view.Flipped = scene.Flipped
	}
	switch {
	case !d.seesFocus():
	case d.onTurn() && d.holds(scene.Awaited) && !scene.Table.GetPaused():
		view.Choices = scene.Steering
	default:
		view.Choices = scene.Choices
	}
	if d.focus.Via != "" && d.seesFocus() {
		view.Path = strings.Fields(d.focus.Via)
	}
	if letter := d.guided(); letter != 0 && len(view.Screen.Rows) == 0 {
		view.Screen.Guide = guideTo(scene.Setup.GetVariant(), letter, view.Flipped)
	}
}
