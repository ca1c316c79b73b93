package device

import (
	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/remote"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func (d *Device) boardKey(button remote.Button, repeat bool, seen stage.Revision) Effect {
	if d.reviewing() && d.seated() {
		if effect, handled := d.reviewKey(button, repeat, seen); handled {
			return effect
		}
	}
	switch {
	case button <= remote.Right:
		if !d.seated() {
			return nil
		}
		return d.order(stage.Command{Verb: stage.Arrow, Direction: cursor.Direction(button), Repeat: repeat, Seen: seen})
	case button == remote.OK:
		return d.boardConfirm(stage.Command{Verb: stage.OK, Seen: seen})
	case button == remote.Back && d.onTurn() && d.scene.CanBack && d.holds(d.scene.Awaited) && !d.scene.Table.GetPaused():
		return d.order(stage.Command{Verb: stage.Back, Seen: seen})
	case button == remote.Back || button == remote.Menu:
		return d.openMenu()
	default:
		return nil
	}
}

func (d *Device) boardPoint(point *pb.Point, seen stage.Revision) Effect {
	if _, onRow := point.GetTarget().(*pb.Point_Row); onRow {
		return d.boardConfirm(stage.Command{Verb: stage.PointOption, Option: d.firstOption() + int(point.GetRow()), Seen: seen})
	}
	return d.boardConfirm(stage.Command{Verb: stage.PointSquare, Text: point.GetSquare(), Seen: seen})
}

// boardConfirm is OK or a click. It goes to the table only when the device has no use for it.
func (d *Device) boardConfirm(command stage.Command) Effect {
	switch {
	case d.lessonOver():
		return d.nextLesson()
	case !d.seated():
		d.flipped = !d.flipped
		d.redraw()
		return nil
	case d.reviewing() && d.scene.Study.Moment == review.AtEnd:
		d.open(summaryScreen, "")
		return nil
	case d.scene.Result != nil:
		return d.openMenu()
	case d.scene.Seat(d.side()).Claim && !d.holds(d.scene.Awaited):
		d.open(menuScreen, "")
		d.top().row = claimRow
		return nil
	default:
		return d.order(command)
	}
}

func (d *Device) openMenu() Effect {
	if d.resultShown {
		d.open(resultScreen, "")
		return nil
	}
	d.open(menuScreen, "")
	if !d.onTurn() || d.scene.Table.GetPaused() {
		return nil
	}
	return d.order(stage.Command{Verb: stage.Menu})
}
