package device

import (
	"time"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/remote"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

var errUnsupported = phrase.Refuse(pb.Reason_REASON_UNSUPPORTED, "unsupported", "This server does not know that kind of input.")

// Input deals with one input. It returns an effect, a refusal, or neither.
func (d *Device) Input(from *Source, input *pb.Input, now time.Time) (Effect, error) {
	d.now, d.source, from.before = now, from, from.remote
	switch kind := input.GetKind().(type) {
	case *pb.Input_Key:
		return d.key(input, kind.Key)
	case *pb.Input_Blurred:
		from.remote.SetBlurred(kind.Blurred)
		return nil, nil
	case *pb.Input_Point:
		return d.point(input, kind.Point)
	case nil:
		return nil, errUnsupported
	default:
		effect, err := d.request(input)
		if err != nil {
			d.Done(effect, err, now)
		}
		return effect, err
	}
}

// The wire lists buttons and phases in the remote's order, after its "unspecified".
// Any other becomes a value that the remote ignores.
func button(b pb.Button) remote.Button { return remote.Button(min(uint32(b-pb.Button_BUTTON_UP), 255)) }
func phase(p pb.KeyPhase) remote.Phase {
	return remote.Phase(min(uint32(p-pb.KeyPhase_KEY_PHASE_DOWN), 255))
}

func (d *Device) key(input *pb.Input, key *pb.Key) (Effect, error) {
	b, p := button(key.GetButton()), phase(key.GetPhase())
	if key.GetButton() == pb.Button_BUTTON_UNSPECIFIED || p > remote.Tapped {
		return nil, phrase.ErrMalformed
	}
	fired, repeat, arming := d.source.press(b, p)
	if !fired && !arming {
		return nil, nil
	}
	if err := d.checkFresh(input, b == remote.OK); err != nil {
		return nil, err
	}
	if d.top().name == boardScreen && d.scene.Table.GetPaused() && b <= remote.OK {
		d.source.takeBackKey()
		return nil, phrase.ErrPaused
	}
	if !fired {
		return nil, nil
	}
	d.clearNotice()
	d.cancelOK(d.source)
	if d.top().name == boardScreen {
		return d.boardKey(b, repeat, stage.RevisionOf(input.GetRevision())), nil
	}
	d.redraw()
	if b <= remote.Right {
		if d.top().name == offerScreen && d.guarded() { // the thumb is still playing the board
			d.top().openedAt = d.now
		}
		return d.page().arrow(cursor.Direction(b), repeat), nil
	}
	return d.pageKey(key.GetButton()), nil
}

// checkFresh refuses an input that was meant for something no longer there.
func (d *Device) checkFresh(input *pb.Input, confirms bool) error {
	stale := !d.stillOpen(input.GetScreen())
	if confirms && !stale {
		stale = d.guarded() || d.top().name == boardScreen && d.seated() && d.scene.Stamp.Stale(stage.RevisionOf(input.GetRevision()), true)
	}
	if !stale {
		return nil
	}
	if confirms {
		d.source.remote.Cancel()
	}
	return phrase.ErrStale
}

func (d *Device) point(input *pb.Input, point *pb.Point) (Effect, error) {
	// A click names a place on the very screen that was showing.
	if input.GetScreen() != d.screenID(len(d.stack)-1) {
		return nil, phrase.ErrStale
	}
	if err := d.checkFresh(input, true); err != nil {
		return nil, err
	}
	d.clearNotice()
	d.cancelOK(d.source)
	if d.top().name == boardScreen {
		return d.boardPoint(point, stage.RevisionOf(input.GetRevision())), nil
	}
	if _, onRow := point.GetTarget().(*pb.Point_Row); !onRow {
		return nil, nil
	}
	d.redraw()
	return d.page().point(int(point.GetRow()))
}

func (d *Device) clearNotice() {
	if d.notice != nil {
		d.Notify(nil)
	}
}
