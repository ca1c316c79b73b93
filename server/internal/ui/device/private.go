package device

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var errOwnRemote = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.own_remote")

// phoneInput is input for a source that may have nothing to do with private screens.
func (d *Device) phoneInput(from *Source, input *pb.Input) (ui.Effect, error) {
	c := &d.c
	if input.GetLink() != nil {
		return nil, errOwnRemote
	}
	if depth := c.Stack.Depth(ui.Private); depth >= 0 && !IsRequest(input) {
		from.Track(input)
		switch key := input.GetKey(); {
		case key.GetPhase() == pb.KeyPhase_KEY_PHASE_UP || key == nil && input.GetPoint() == nil:
		case key.GetButton() != pb.Button_BUTTON_BACK:
			return nil, errOwnRemote
		case key.GetPhase() != pb.KeyPhase_KEY_PHASE_REPEAT && input.GetScreen() == screenID(c, depth):
			c.Keep(depth)
		}
		return nil, nil
	}
	effect, err := d.input(from, input)
	if depth := c.Stack.Depth(ui.Private); depth >= 0 && !IsRequest(input) {
		c.Keep(depth)
		c.Notify(text.New("refusal.own_remote"))
		return nil, errOwnRemote
	}
	return effect, err
}

// ViewFor is View as one source may see it. A phone gets nothing of a private screen, not even its bookmark.
func (d *Device) ViewFor(source *Source, canvas *Canvas, now time.Time) (*pb.View, *stage.Scene) {
	c, in := &d.c, d.Language(source)
	depth := -1
	if source != d.Own() {
		depth = c.Stack.Depth(ui.Private)
	}
	if depth < 0 {
		return d.viewIn(in, canvas, now)
	}
	screen := &pb.Screen{Id: screenID(c, depth), Name: "private", Layout: pb.Layout_LAYOUT_PAGE}
	cover := list{Page: ui.Page{Title: text.New("private.title"), Body: []text.Text{text.New("private.body")}}, focused: -1}
	cover.draw(screen, in)
	return &pb.View{Screen: screen, Focus: &pb.Focus{}, Style: c.Profile.GetSettings().GetStyle(), Language: in.ViewTag()}, nil
}
