package table

import (
	"strings"
	"testing"
	"time"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// joust has two kings on one file of a board of 3 by 12. They only go forwards.
var joust = &stored.Variant{Name: "Joust", Definition: `
name = Joust
size = 3x12
win = capture
start = k2/3/3/3/3/3/3/3/3/3/3/K2
[K]
name = Rider
moves = fW2
`}

// charge moves the rider as far up the screen as it can go.
func (r *rig) charge(player string) {
	r.Helper()
	r.ok(player)
	r.do(player, arrow(cursor.Up))
	r.ok(player)
}

func TestGameWithoutDiceOnAnotherBoard(t *testing.T) {
	r := begin(t, online(&stored.Setup{Variant: joust, TimeControl: blitz}))
	r.expect(white, toMove)
	r.expectClock(white, 180*sec, false) // until her first action
	equal(t, "commitment", r.view().GetCommitment(), "")
	r.charge(ann)
	r.expectFocus("a12", "")
	r.charge(bob)

	r.do(ann, offer(stage.Draw))
	r.charge(ann)
	equal(t, "her offer outlasts her turn", r.view().GetOffer().GetKind(), stage.Draw)
	r.restart(time.Hour)
	r.charge(bob)
	equal(t, "his move declines it", r.view().GetOffer(), nil)
	r.charge(ann)
	r.charge(bob)
	r.expectEnd(black, pb.Ending_ENDING_KING_CAPTURED)
	equal(t, "board", strings.Join(r.view().GetBoard().GetRows()[4:7], " "), "... k.. ...")
}

func TestGameWithoutDiceIsAbortedIfNobodyMoves(t *testing.T) {
	r := begin(t, online(&stored.Setup{Variant: joust}))
	r.after(10 * time.Minute)
	r.expectEnd(nobody, pb.Ending_ENDING_ABORTED)
}

func TestBotAnswersAMoveWithoutAHandoff(t *testing.T) {
	r := begin(t, withBot(&stored.Setup{Variant: joust}))
	r.charge(ann)
	r.after(600 * ms)
	r.expect(white, toMove)
	equal(t, "the bot's move starts from", r.view().GetLastActions()[0].GetSlides()[0].GetFrom(), "a12")
}
