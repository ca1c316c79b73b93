package room

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestAnOutageLongerThanTheClockCostsNothing(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(&pb.TimeControl{InitialSeconds: 60})))
		white := r.visit("game", "white")
		r.visit("game", "black")
		r.must(white.play("e2e4"))
		r.must(white.do(stepLeft))
		at := white.cursor()

		r.store.SetDown(true)
		r.pass(10 * time.Minute)
		if view := white.table(); !view.GetPaused() || view.GetWhite().GetClock().GetRunning() || r.hub.Healthy() {
			t.Fatalf("during the outage the table is %v", view)
		}
		r.wantRefusal(white.play("d2d4"), pb.Reason_REASON_PAUSED)

		r.store.SetDown(false)
		r.pass(2 * time.Second)
		view := white.table()
		if clock := view.GetWhite().GetClock(); view.GetPaused() || !clock.GetRunning() || clock.GetLeftMs() < 58_000 {
			t.Fatalf("afterwards the table is %v", view)
		}
		if white.cursor() != at {
			t.Errorf("the cursor went from %s to %s", at, white.cursor())
		}
		r.must(white.play("d2d4"))
	})
}

func TestAnActionThatCannotBeStoredIsNeverShown(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		white := r.visit("game", "white")
		r.store.SetDown(true)
		r.wantRefusal(white.play("e2e4"), pb.Reason_REASON_PAUSED)
		r.store.SetDown(false)
		r.pass(2 * time.Second)
		if view := white.table(); view.GetPaused() || view.GetActionCount() != 0 || len(r.storedActions()) != 0 {
			t.Fatalf("the table is %v", view)
		}
	})
}

func TestAPanicStopsOneRoomWhichReloads(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		r.must(r.create("other", online(nil)))
		white, bystander := r.visit("game", "white"), r.visit("other", "white")
		white.panics = 1
		r.must(white.play("e2e4")) // it is stored before it is shown
		if !white.table().GetPaused() {
			t.Error("the viewer was not told")
		}
		r.must(bystander.play("e2e4"))

		r.pass(time.Second)
		if view := white.table(); view.GetPaused() || view.GetActionCount() != 1 {
			t.Fatalf("after the reload the table is %v", view)
		}
	})
}

func TestABotFinishesItsTurnAfterARestart(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", stage.Draft{
			Setup: &stored.Setup{Mode: pb.Mode_MODE_BOT, Position: threePawns},
			White: &stored.Occupant{Bot: "hard"},
			Black: &stored.Occupant{Device: "black"},
		}))
		r.pass(700 * time.Millisecond)
		if got := r.storedActions(); len(got) != 1 {
			t.Fatalf("after one step the bot has played %v", got)
		}
		r.restart()
		black := r.visit("game", "black")
		r.pass(1300 * time.Millisecond)
		if got := black.table().GetActionCount(); got != 3 {
			t.Fatalf("the bot has played %d actions", got)
		}
	})
}

func TestALogFromALaterReleaseIsRefusedAndKept(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		opening := table.Opening(online(nil), make([]byte, 32), "", time.Now())
		opening[0].GetCreated().Format = table.Format + 1
		entries, err := Encode(opening)
		r.must(err)
		r.must(r.store.Create(r.Context(), "game", 1, entries, 0))

		r.wantRefusal(r.tryVisit("game", "white"), pb.Reason_REASON_NO_SUCH_GAME)
		if kept, _ := r.store.Read(r.Context(), "game"); len(kept) != len(entries) {
			t.Fatalf("the log has %d of its %d events", len(kept), len(entries))
		}
	})
}

func TestViewersAreEvictedWhenTheLogIsGone(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		white := r.visit("game", "white")
		r.memory().Flush()
		r.wantRefusal(white.play("e2e4"), pb.Reason_REASON_PAUSED)
		r.pass(time.Second)
		if !white.evicted {
			t.Fatal("the viewer still waits")
		}
	})
}
