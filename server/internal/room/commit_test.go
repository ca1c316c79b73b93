package room

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

var stepLeft = stage.Command{Verb: stage.Arrow, Direction: cursor.Left}

func TestAnActionIsShownOnlyOnceStoredAndTheCursorDoesNotWait(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		white, fan := r.visit("game", "white"), r.visit("game", "fan")
		r.store.gate = make(chan struct{})
		answer := make(chan error)
		go func() { answer <- white.play("e2e4") }()
		synctest.Wait()

		before := fan.cursor()
		r.must(white.do(stepLeft))
		if fan.table().GetActionCount() != 0 || fan.cursor() == before {
			t.Fatalf("during the commit the spectator sees %d actions and the cursor on %s", fan.table().GetActionCount(), fan.cursor())
		}
		close(r.store.gate)
		r.must(<-answer)
		if fan.table().GetActionCount() != 1 {
			t.Fatal("the stored action was not shown")
		}
	})
}

func TestALostReplyDoesNotDoubleAnAction(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		white := r.visit("game", "white")
		r.store.LoseNextReply()
		r.must(white.play("e2e4"))
		r.must(white.play("d2d4"))
		if got := r.storedActions(); !slices.Equal(got, []string{"e2e4", "d2d4"}) {
			t.Fatalf("the log holds %v", got)
		}
	})
}

func TestOfTwoSimultaneousMovesOnePlaysAndOneIsRefused(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		white := r.visit("game", "white")
		r.store.gate = make(chan struct{})
		first, second := make(chan error), make(chan error)
		go func() { first <- white.play("e2e4") }()
		synctest.Wait()
		go func() { second <- white.play("d2d4") }()
		synctest.Wait()
		close(r.store.gate)

		r.must(<-first)
		r.wantRefusal(<-second, pb.Reason_REASON_STALE)
		if got := r.storedActions(); !slices.Equal(got, []string{"e2e4"}) {
			t.Fatalf("the log holds %v", got)
		}
	})
}

func TestAResultIsSettledOnceWhateverComesBetween(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		r.failSettling(true)
		r.must(r.visit("game", "white").do(stage.Command{Verb: stage.Resign}))
		r.pass(time.Second)
		r.restart()
		r.pass(time.Second)

		r.failSettling(false)
		r.pass(errandRetry)
		r.restart()
		scene, _ := r.visit("game", "white").sees()
		r.pass(time.Minute)
		if scene.Settled == nil || !slices.Equal(r.settled, []string{"game"}) {
			t.Fatalf("the log says %v, and the settler took %v", scene.Settled, r.settled)
		}
	})
}

// prober is a viewer that notes whether it is ever shown anything under its room's lock.
type prober struct {
	eye
	room          *room
	shows, locked int
}

func (p *prober) Show(*stage.Scene, stage.Focus) {
	if p.shows++; p.room.mu.TryLock() {
		p.room.mu.Unlock()
	} else {
		p.locked++
	}
}

func TestViewersAreShownNothingUnderTheRoomsLock(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		white := r.visit("game", "white")
		r.pass(time.Millisecond) // so that no round of the hub's coincides
		fan := &prober{room: white.room}
		_, err := r.hub.Visit(r.Context(), "game", "fan", stage.Presence{}, fan)
		r.must(errors.Join(err, white.do(stepLeft), white.play("e2e4")))
		if fan.shows != 3 || fan.locked != 0 {
			t.Fatalf("%d of %d changes were shown under the lock", fan.locked, fan.shows)
		}
	})
}
