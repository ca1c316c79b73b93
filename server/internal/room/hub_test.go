package room

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestAnIdleRoomLeavesMemoryAndLoadsOnDemand(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		white := r.visit("game", "white")
		r.must(white.play("e2e4"))
		white.Leave()
		r.pass(idleAfter + time.Second)
		if loaded := len(r.hub.Scenes()); loaded != 0 {
			t.Fatalf("%d rooms are in memory", loaded)
		}
		if got := r.visit("game", "white").table().GetActionCount(); got != 1 {
			t.Fatalf("the room came back with %d actions", got)
		}
	})
}

func TestARunningClockKeepsAnEmptyRoomUntilTheFlagFalls(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(&pb.TimeControl{InitialSeconds: 300})))
		r.pass(10 * time.Minute)
		if len(r.settled) != 1 || len(r.hub.Scenes()) != 0 {
			t.Fatalf("%d games were settled, and %d are in memory", len(r.settled), len(r.hub.Scenes()))
		}
	})
}

func TestAFullHubRefusesOnlyNewGames(t *testing.T) {
	inBubble(t, Options{MaxRooms: 1}, func(r *rig) {
		r.must(r.create("earlier", online(nil)))
		r.pass(idleAfter + time.Second)
		r.must(r.create("game", online(nil)))
		r.wantRefusal(r.create("one more", online(nil)), pb.Reason_REASON_SERVER_FULL)
		r.must(r.visit("earlier", "white").play("e2e4"))
	})
}

func TestAFullRoomStillAdmitsItsPlayers(t *testing.T) {
	inBubble(t, Options{MaxSpectators: 2}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		r.visit("game", "first")
		second := r.visit("game", "second")
		r.wantRefusal(r.tryVisit("game", "third"), pb.Reason_REASON_ROOM_FULL)

		white := r.visit("game", "white")
		r.pass(countDelay)
		if got := white.table().GetAudience(); got != 2 {
			t.Fatalf("the audience is %d", got)
		}
		second.Leave()
		r.visit("game", "third")
	})
}

func TestASeatStaysConnectedWhileItHasAnotherLink(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		old, current, black := r.visit("game", "white"), r.visit("game", "white"), r.visit("game", "black")
		old.Leave()
		if !black.table().GetWhite().GetConnected() {
			t.Fatal("the old link's end emptied the seat")
		}
		current.Leave()
		if black.table().GetWhite().GetConnected() {
			t.Fatal("the seat is still connected")
		}
	})
}

func TestAnUnknownGameIsRefused(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.wantRefusal(r.tryVisit("nothing", "white"), pb.Reason_REASON_NO_SUCH_GAME)
	})
}
