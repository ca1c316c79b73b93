package device

import (
	"errors"
	"time"

	"github.com/rollroom/rollroom/cursor/remote"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Input deals with one input. It returns a refusal, or an effect whose outcome
// must go to Done, or neither.
func (d *Device) Input(from *Source, input *pb.Input, now time.Time) (ui.Effect, error) {
	defer d.settle()
	d.c.Now, from.before = now, from.remote
	if from != d.Own() {
		return d.phoneInput(from, input)
	}
	return d.input(from, input)
}

func (d *Device) input(from *Source, input *pb.Input) (ui.Effect, error) {
	switch kind := input.GetKind().(type) {
	case *pb.Input_Key:
		return d.key(from, input)
	case *pb.Input_Blurred:
		from.remote.SetBlurred(kind.Blurred)
		return nil, nil
	case *pb.Input_Point:
		return d.point(from, input)
	case nil:
		return nil, errUnsupported
	default:
		d.c.Notify(text.Text{})
		effect, err := request(&d.c, input)
		if err != nil {
			err = d.Done(from, effect, err, d.c.Now)
		}
		return effect, err
	}
}

// Done takes the outcome of the last input's effect, and returns the input's answer.
func (d *Device) Done(from *Source, effect ui.Effect, err error, now time.Time) error {
	defer d.settle()
	d.c.Now = now
	if err == nil {
		d.c.Conclude(ui.Done)
		return nil
	}
	if errors.Is(err, stage.ErrCodeGoesOn) && d.c.Foresees(ui.Unfinished) {
		d.c.Conclude(ui.Unfinished)
		return nil
	}
	if refusal, _ := text.RefusalOf(err); refusal.GetReason() == pb.Reason_REASON_PAUSED {
		from.takeBackKey()
		d.c.Conclude(ui.Delayed)
	} else {
		d.c.Conclude(ui.Refused)
	}
	screens.Explain(&d.c, effect, err)
	return err
}

func (d *Device) key(from *Source, input *pb.Input) (ui.Effect, error) {
	c := &d.c
	b, p := button(input.GetKey().GetButton()), phase(input.GetKey().GetPhase())
	if input.GetKey().GetButton() == pb.Button_BUTTON_UNSPECIFIED || p > remote.Tapped {
		return nil, text.ErrMalformed
	}
	fired, repeat, arming := from.press(b, p)
	if !fired && !arming {
		return nil, nil
	}
	if err := checkFresh(c, from, input, b == remote.OK); err != nil {
		return nil, err
	}
	if c.Stack.OnBoard() && c.Game.Paused() && b <= remote.OK {
		from.takeBackKey()
		return nil, text.ErrPaused
	}
	if !fired {
		return nil, nil
	}
	d.begin(from)
	key := ui.Key{Button: input.GetKey().GetButton(), Repeat: repeat, Seen: stage.RevisionOf(input.GetRevision())}
	if screen, ok := c.Stack.Top().Screen.(ui.KeyTaker); ok {
		if effect, taken := screen.Key(c, key); taken {
			return screens.Guard(c, effect), nil
		}
	}
	top := listOf(c)
	return run(c, top.key(key)), nil
}

func (d *Device) point(from *Source, input *pb.Input) (ui.Effect, error) {
	c, point := &d.c, input.GetPoint()
	// A click names a place on the very screen that was showing.
	if input.GetScreen() != screenID(c, len(c.Stack)-1) {
		return nil, text.ErrStale
	}
	if err := checkFresh(c, from, input, true); err != nil {
		return nil, err
	}
	d.begin(from)
	if screen, ok := c.Stack.Top().Screen.(ui.PointTaker); ok {
		return screens.Guard(c, screen.Point(c, point, stage.RevisionOf(input.GetRevision()))), nil
	}
	if _, onRow := point.GetTarget().(*pb.Point_Row); !onRow {
		return nil, nil
	}
	top := listOf(c)
	action, err := top.point(int(point.GetRow()), c.JustOpened())
	return run(c, action), err
}

// begin comes before whatever a key or a click does.
func (d *Device) begin(from *Source) {
	d.c.Notify(text.Text{})
	d.sources.cancelOK(from)
	if !d.c.Stack.OnBoard() {
		d.c.Redraw()
	}
}

func run(c *ui.Context, action ui.Action) ui.Effect {
	if action == nil {
		return nil
	}
	effect := screens.Guard(c, action(c))
	if effect == nil {
		c.Conclude(ui.Done)
	}
	return effect
}
