package device

import (
	"cmp"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/rating"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// rig is a device with nothing behind it: effects come back to the test.
type rig struct {
	*Device
	t   *testing.T
	now time.Time
}

func newRig(t *testing.T) *rig {
	viewer := ui.Viewer{Player: "ann", Profile: &stored.Profile{Name: "Ann", Settings: &stored.Settings{}, Rating: rating.Initial()}}
	return &rig{New(viewer, &ui.Site{BaseURL: "http://rollroom.test", Variants: variants.Shipped()}, epoch), t, epoch}
}

func (r *rig) view() *pb.View {
	view, _ := r.View(&Canvas{}, r.now)
	return view
}

func (r *rig) send(input *pb.Input) (ui.Effect, error) {
	view := r.view()
	input.Screen, input.Revision = cmp.Or(input.GetScreen(), view.GetScreen().GetId()), view.GetFocus().GetRevision()
	return r.Input(r.Own(), input, r.now)
}

func keyInput(b pb.Button) *pb.Input {
	return &pb.Input{Kind: &pb.Input_Key{Key: &pb.Key{Button: b, Phase: pb.KeyPhase_KEY_PHASE_PRESS}}}
}

// press returns the effect of the last key.
func (r *rig) press(buttons ...pb.Button) (effect ui.Effect) {
	r.t.Helper()
	for _, b := range buttons {
		var err error
		if effect, err = r.send(keyInput(b)); err != nil {
			r.t.Fatalf("%v: %v", b, err)
		}
	}
	return effect
}

func (r *rig) focused() string {
	screen := r.view().GetScreen()
	if screen.FocusedRow == nil {
		return ""
	}
	return screen.GetRows()[screen.GetFocusedRow()].GetLabel().GetId()
}

// choose walks down to each row in turn, and presses OK on it.
func (r *rig) choose(ids ...string) {
	r.t.Helper()
	for _, id := range ids {
		for presses := 0; r.focused() != id; presses++ {
			if r.press(pb.Button_BUTTON_DOWN); presses > 30 {
				r.t.Fatalf("no row %s on {%v}", id, r.view().GetScreen())
			}
		}
		r.press(pb.Button_BUTTON_OK)
	}
}

func (r *rig) expect(screen string) {
	r.t.Helper()
	if got := r.view().GetScreen().GetName(); got != screen {
		r.t.Fatalf("on %s, want %s", got, screen)
	}
}

// match returns an online game between Ann and Bob, after some events.
func match(t *testing.T, events ...*stored.Event) *stage.Scene {
	draft := stage.Draft{
		Setup: &stored.Setup{Mode: pb.Mode_MODE_ONLINE},
		White: &stored.Occupant{Device: "ann", Name: "Ann"}, Black: &stored.Occupant{Device: "bob", Name: "Bob"},
	}
	game, err := table.Load(nil, "game", append(table.Opening(draft, make([]byte, 32), "123456", epoch), events...), 1, epoch)
	if err != nil {
		t.Fatal(err)
	}
	return game.Scene(epoch)
}

var annWins = &stored.Event{Kind: &stored.Event_Ended{Ended: &pb.Result{Winner: games.White, Ending: pb.Ending_ENDING_RESIGNED}}}
