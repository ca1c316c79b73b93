package room

import (
	"cmp"
	"context"
	"errors"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func (r *rig) memory() *storetest.Memory { return r.store.Store.(*storetest.Memory) }

func TestAGameWhoseEndWasLostIsSettledWhenItEndsAgain(t *testing.T) {
	for name, stillSettling := range map[string]bool{"once settled": false, "while settling": true} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, Options{}, func(r *rig) {
				r.must(r.create("game", online(nil)))
				white := r.visit("game", "white")
				r.must(white.play("e2e4"))
				rewind := r.memory().Checkpoint()
				r.failSettling(stillSettling)
				r.must(white.do(stage.Command{Verb: stage.Resign}))
				r.pass(time.Second)

				rewind()
				r.store.SetDown(true) // for the failover
				r.pass(5 * time.Second)
				r.store.SetDown(false)
				r.pass(2 * time.Second)
				r.failSettling(false)
				r.must(white.do(stage.Command{Verb: stage.Resign}))
				r.pass(time.Second)
				if scene, _ := white.sees(); scene.Settled == nil {
					t.Fatalf("the second end is not settled: %v", scene.Table)
				}
				white.Leave()
				r.pass(2 * idleAfter)
				if rooms := len(r.hub.Scenes()); rooms != 0 {
					t.Fatalf("%d rooms are in memory", rooms)
				}
			})
		})
	}
}

func TestAQuietRoomWhoseLogHasVanishedLetsItsViewersGo(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(nil)))
		white, fan := r.visit("game", "white"), r.visit("game", "fan")
		r.memory().Flush()
		r.pass(checkLogAfter + 2*roundEvery)
		if rooms := len(r.hub.Scenes()); rooms != 0 || !white.evicted || !fan.evicted {
			t.Fatalf("%d rooms are in memory; the player is let go: %v, the spectator: %v", rooms, white.evicted, fan.evicted)
		}
	})
}

func TestASavedClockThatCannotBeReadStopsNoGame(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.must(r.create("game", online(&pb.TimeControl{InitialSeconds: 60})))
		r.visit("game", "white")
		r.pass(8 * time.Second)
		r.hub.Close()
		r.must(store.Update(r.Context(), r.store, savedClock{game: "game"}.key(), time.Hour, func([]byte) ([]byte, error) { return []byte{0xff}, nil }))
		r.start()
		if left := r.visit("game", "white").table().GetWhite().GetClock().GetLeftMs(); left != 60_000 {
			t.Fatalf("White has %d ms", left)
		}
	})
}

// unanswered is a store that creates rooms, but loses the replies.
type unanswered struct{ store.Store }

func (u unanswered) Create(ctx context.Context, room string, lease store.Lease, entries [][]byte, keep time.Duration) error {
	return cmp.Or(u.Store.Create(ctx, room, lease, entries, keep), storetest.ErrReplyLost)
}

func TestAGameWhoseCreationWentUnansweredStillEnds(t *testing.T) {
	inBubble(t, Options{}, func(r *rig) {
		r.hub.opener.store = unanswered{r.store}
		if err := r.create("game", online(&pb.TimeControl{InitialSeconds: 60})); !errors.Is(err, storetest.ErrReplyLost) {
			t.Fatalf("the creation gave %v", err)
		}
		if r.pass(10 * time.Minute); len(r.settled) != 1 {
			t.Fatalf("%d games were settled", len(r.settled))
		}
	})
}
