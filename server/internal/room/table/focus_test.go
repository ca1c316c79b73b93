package table

import (
	"slices"
	"testing"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func arrow(direction cursor.Direction) stage.Command {
	return stage.Command{Verb: stage.Arrow, Direction: direction}
}

func TestKeysEnterAnActionAndOnlyThatIsStored(t *testing.T) {
	r := begin(t, online(nil))
	r.roll(ann, "PBQ")
	r.expectFocus("e2", "")
	stored := len(r.log)
	r.table.surface.TakeChange()
	r.do(ann, arrow(cursor.Left))
	equal(t, "change", r.table.surface.TakeChange(), stage.FocusChanged)
	r.ok(ann)
	r.expectFocus("d4", "d2")
	r.do(ann, stage.Command{Verb: stage.Back})
	r.expectFocus("d2", "")
	r.ok(ann)
	r.do(ann, arrow(cursor.Down))
	equal(t, "log", len(r.log), stored)
	r.ok(ann)
	equal(t, "action", r.log[stored].GetActed().GetAction(), "d2d3")
}

func TestArrowsFollowTheBoardAsItsMoverSeesIt(t *testing.T) {
	setup := &stored.Setup{Position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1 ppp"}
	r := begin(t, online(setup))
	r.do(bob, arrow(cursor.Left))
	r.expectFocus("f7", "")

	r = begin(t, hotSeat(setup))
	r.do(ann, stage.Command{Verb: stage.PointSquare, Text: "e7"})
	r.do(ann, arrow(cursor.Up))
	r.expectFocus("e6", "e7")
	r.attend(ann, stage.Presence{TurnBoard: true})
	r.do(ann, arrow(cursor.Up))
	r.expectFocus("e5", "e7")
}

func TestSteeringPredictsEveryArrow(t *testing.T) {
	r := begin(t, online(nil))
	r.roll(ann, "PNP")
	steering := r.scene().Steering
	for range 200 {
		c := stage.Command{Verb: stage.Arrow, Direction: cursor.Direction(r.random.IntN(4)), Repeat: r.random.IntN(2) == 0}
		from := steering[slices.IndexFunc(steering, func(c *pb.Choice) bool { return c.GetSquare() == r.table.focus.current().Cursor })]
		targets := from.GetPress()
		if c.Repeat {
			targets = from.GetRepeat()
		}
		r.do(ann, c)
		r.expectFocus(steering[targets[c.Direction]].GetSquare(), "")
	}
}

func TestClicksChoose(t *testing.T) {
	r := begin(t, hotSeat(&stored.Setup{Position: onlyPromotion}))
	r.refuse(ann, stage.Command{Verb: stage.PointSquare, Text: "?"}, text.ErrMalformed)
	r.do(ann, stage.Command{Verb: stage.PointSquare, Text: "a7"})
	r.do(ann, stage.Command{Verb: stage.PointSquare, Text: "e4"})
	r.expectFocus("a7", "")
	r.do(ann, stage.Command{Verb: stage.PointSquare, Text: "a7"})
	r.do(ann, stage.Command{Verb: stage.PointSquare, Text: "a8"})
	r.do(ann, stage.Command{Verb: stage.PointOption, Option: 3})
	equal(t, "top row", r.view().GetBoard().GetRows()[0], "N.......")
}

func TestTypingAheadWorksUntilTheGameMovesOn(t *testing.T) {
	r := begin(t, online(nil))
	beforeRoll := r.revision()
	r.roll(ann, "PPP")
	r.refuse(ann, stage.Command{Verb: stage.OK, Seen: beforeRoll}, text.ErrStale)

	seen := r.revision()
	r.do(ann, stage.Command{Verb: stage.Arrow, Direction: cursor.Left, Seen: seen})
	r.do(ann, stage.Command{Verb: stage.OK, Seen: seen})
	r.do(ann, stage.Command{Verb: stage.OK, Seen: seen})
	equal(t, "action", r.view().GetLastActions()[0].GetName(), "d2d4")
	r.refuse(ann, stage.Command{Verb: stage.Arrow, Seen: seen}, text.ErrStale)
	r.do(ann, stage.Command{Verb: stage.Resign, Seen: seen}) // a menu's command never goes stale
}

func TestRecoveryTakesBackTheFocusThatTheClientSaw(t *testing.T) {
	r := begin(t, online(nil))
	r.roll(ann, "PPP")
	r.do(ann, arrow(cursor.Left))
	r.ok(ann)
	seen, focus := r.revision(), r.table.focus.current()
	r.restart(sec)
	r.attend(ann, attentive)
	r.expectFocus("e2", "")
	r.refuse(ann, stage.Command{Verb: stage.Restore, Seen: seen, Focus: stage.Focus{Cursor: "d5", InHand: "d2"}}, stage.ErrNotNow)
	r.do(ann, stage.Command{Verb: stage.Restore, Seen: seen, Focus: focus})
	r.do(ann, stage.Command{Verb: stage.OK, Seen: seen})
	equal(t, "action", r.view().GetLastActions()[0].GetName(), "d2d4")
}

func TestKeyFromAHistoryThatTheStoreLostIsStale(t *testing.T) {
	r := begin(t, online(nil))
	r.roll(ann, "PPP", "a2a3")
	seen := r.revision()
	r.log = r.log[:len(r.log)-1]
	r.restart(sec)
	r.refuse(ann, stage.Command{Verb: stage.OK, Seen: seen}, text.ErrStale)
	r.play(ann, "h2h3") // the log is as long again
	r.refuse(ann, stage.Command{Verb: stage.OK, Seen: seen}, text.ErrStale)
}

func TestOnlyAReloadInPlaceKeepsInputsThatWereNotStored(t *testing.T) {
	r := begin(t, online(nil))
	r.loaded = []string{"PPP"}
	r.do(ann, stage.Command{Verb: stage.OK, Run: 7, Seq: 1})
	r.do(ann, stage.Command{Verb: stage.OK, Run: 7, Seq: 2})
	earlier := r.table
	r.restart(0)
	equal(t, "stored input", r.table.LastInput(ann, 7), 1)
	equal(t, "another run", r.table.LastInput(ann, 8), 0)
	r.attend(ann, attentive)
	r.table.inherit(reducer.Inherited(earlier.Unstored(r.now)))
	equal(t, "inherited input", r.table.LastInput(ann, 7), 2)
	r.expectFocus("e4", "e2")
}
