package table

import (
	"testing"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// A player hides the cursor by leaving out the focus and the choices, which is
// enough only if the part that everyone gets has no trace of them.
func TestSharedViewDoesNotGiveAwayAHiddenCursor(t *testing.T) {
	r := begin(t, online(&stored.Setup{HideCursor: true}))
	r.roll(ann, "PPP")
	before := r.scene()
	r.do(ann, arrow(cursor.Left))
	r.ok(ann)
	r.expectFocus("d4", "d2")
	equal(t, "hidden", r.scene().Setup.GetHideCursor(), true)
	equal(t, "shared view", string(r.scene().Encoded), string(before.Encoded))
}

func TestSpectatorChangesNothing(t *testing.T) {
	r := timed(t)
	r.roll(ann, "PPP")
	r.do(bob, offer(stage.Draw))
	r.table.surface.TakeChange()
	before, alarm := r.revision(), r.table.Alarm()
	for _, player := range []string{eve, ""} {
		for verb := stage.Arrow; verb <= stage.Decline; verb++ {
			want := stage.ErrSpectator
			if verb == stage.Sit {
				want = stage.ErrSeatsTaken
			}
			r.refuse(player, stage.Command{Verb: verb, Text: "e2e4", Kind: stage.Draw, Occupant: person(player)}, want)
		}
		r.attend(player, autoPlay)
		r.drop(player)
	}
	equal(t, "change", r.table.surface.TakeChange(), stage.Unchanged)
	equal(t, "revision", r.revision(), before)
	equal(t, "alarm", r.table.Alarm(), alarm)
}

func TestAudienceSeesEachKingsDanger(t *testing.T) {
	r := begin(t, online(&stored.Setup{Position: "4k3/8/8/8/8/8/8/K3R3 w - - 0 1"}))
	equal(t, "without an audience", r.scene().Outlook, nil)
	r.table.setAudience(3)
	watched := r.scene().Paused(r.now).TableIn(text.English, "a spectator")
	equal(t, "paused", watched.GetPaused(), true)
	equal(t, "Black", watched.GetBlack().GetKingDanger(), 216-5*5*5) // any roll with a rook
	equal(t, "White", watched.GetWhite().GetKingDanger(), 0)
}
