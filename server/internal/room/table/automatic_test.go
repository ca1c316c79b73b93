package table

import (
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	onlyPawn      = "7k/8/8/8/8/P7/8/7K w - - 0 1 PBB"
	onlyPromotion = "8/P7/7k/8/8/8/8/7K w - - 0 1 PPP"
)

var (
	autoPlay = stage.Presence{Attentive: true, AutoPlay: true}
	autoRoll = stage.Presence{Attentive: true, AutoRoll: true}
)

func autoPlaying(t *testing.T, position string) *rig {
	r := begin(t, hotSeat(&stored.Setup{Position: position}))
	r.attend(ann, autoPlay)
	return r
}

func TestOnlyMoveWaitsByDefault(t *testing.T) {
	begin(t, hotSeat(&stored.Setup{Position: onlyPawn})).idles()
}

func TestOnlyMovesPlayThemselvesOnePressAtATime(t *testing.T) {
	r := autoPlaying(t, "")
	r.roll(ann, "RRN")
	r.idles()
	r.play(ann, "b1c3")
	for _, want := range [][2]string{{"b1", "a1"}, {"b1", ""}, {"a1", "b1"}, {"", ""}} {
		equal(t, "pending", r.scene().AutoPending, true)
		r.after(600 * ms)
		r.expectFocus(want[0], want[1])
	}
	r.idles()
	r.expect(white, handoff)
}

func TestLonePieceWithSeveralSquaresWaits(t *testing.T) {
	autoPlaying(t, "7k/8/8/8/8/8/8/N6K w - - 0 1 NBB").idles()
}

func TestPromotionIsOpenedButNeverChosen(t *testing.T) {
	r := autoPlaying(t, onlyPromotion)
	r.after(600 * ms)
	r.after(600 * ms)
	equal(t, "options", strings.Join(r.scene().Options, " "), "queen rook bishop knight")
	r.idles()
	r.do(ann, stage.Command{Verb: stage.Back})
	r.idles()
	r.expectFocus("a8", "a7")
}

func TestOwnKeyTakesTheActionOver(t *testing.T) {
	for name, c := range map[string]struct {
		pickedUp       bool
		verb           stage.Verb
		cursor, inHand string
	}{
		"OK picks up and waits":         {false, stage.OK, "a4", "a3"},
		"Back only stops":               {false, stage.Back, "a3", ""},
		"Back leaves the piece in hand": {true, stage.Back, "a4", "a3"},
		"Menu puts the piece down":      {true, stage.Menu, "a3", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := autoPlaying(t, onlyPawn)
			if c.pickedUp {
				r.after(600 * ms)
			}
			equal(t, "Back has a use", r.scene().CanBack, true)
			r.do(ann, stage.Command{Verb: c.verb})
			r.idles()
			r.expectFocus(c.cursor, c.inHand)
		})
	}
}

func TestAutomaticPressesReturnWithTheNextAction(t *testing.T) {
	r := autoPlaying(t, "7k/8/8/8/8/P7/8/7K w - - 0 1 PPB")
	r.ok(ann)
	r.ok(ann)
	r.after(600 * ms)
	r.expectFocus("a5", "a4")
}

func TestAutomaticPressWaitsUntilItCanBeSeen(t *testing.T) {
	for name, leave := range map[string]func(*rig){
		"blurred": func(r *rig) { r.attend(ann, stage.Presence{AutoPlay: true}) },
		"away":    func(r *rig) { r.drop(ann) },
	} {
		t.Run(name, func(t *testing.T) {
			r := autoPlaying(t, onlyPawn)
			r.wait(500 * ms)
			leave(r)
			r.idles()
			r.attend(ann, autoPlay)
			r.after(600 * ms)
			r.expectFocus("a4", "a3")
		})
	}
}

func TestOKFromBeforeAnAutomaticPressIsStale(t *testing.T) {
	r := autoPlaying(t, onlyPawn)
	seen := r.revision()
	r.after(600 * ms)
	r.refuse(ann, stage.Command{Verb: stage.OK, Seen: seen}, text.ErrStale)
	r.do(ann, stage.Command{Verb: stage.Back, Seen: seen})
	r.idles()
}

func TestLateAlarmDoesNothing(t *testing.T) {
	for name, overtake := range map[string]func(*rig){
		"itself":    func(r *rig) { r.after(600 * ms) },
		"OK":        func(r *rig) { r.ok(ann) },
		"a blur":    func(r *rig) { r.attend(ann, stage.Presence{AutoPlay: true}) },
		"the end":   func(r *rig) { r.do(ann, stage.Command{Verb: stage.Resign}) },
		"a restart": func(r *rig) { r.restart(0); r.attend(ann, autoPlay) },
	} {
		t.Run(name, func(t *testing.T) {
			r := autoPlaying(t, onlyPawn)
			alarm := r.table.Alarm()
			overtake(r)
			before := r.revision()
			r.ring(alarm)
			equal(t, "revision", r.revision(), before)
		})
	}
}

func TestAutoRollIsEachPlayersOwn(t *testing.T) {
	r := begin(t, online(nil))
	r.attend(bob, autoRoll)
	r.idles()
	r.roll(ann, "NQQ", "b1c3")
	r.after(600 * ms)
	equal(t, "turn", r.view().GetTurn(), 2)
}

func TestAutoRollHandsOverOnceTheTurnHasBeenSeen(t *testing.T) {
	r := begin(t, hotSeat(nil))
	r.roll(ann, "NQQ", "b1c3")
	r.attend(ann, stage.Presence{AutoRoll: true})
	r.idles()
	r.attend(ann, autoRoll)
	r.after(1500 * ms)
	equal(t, "dice", r.view().GetDiceSide(), black)
}

func TestAutoRollLeavesTheChanceToDouble(t *testing.T) {
	r := begin(t, online(&stored.Setup{Doubling: true}))
	r.firstRound()
	r.attend(ann, autoRoll)
	r.idles()
}
