package room

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func sceneWith(black string) *stage.Scene {
	return &stage.Scene{Seats: [2]stage.SeatScene{{Player: "white"}, {Player: black}}}
}

func crowdOf(g *Broadcaster, count int) []*eye {
	g.Show(sceneWith(""), stage.Focus{})
	eyes := make([]*eye, count)
	for i := range eyes {
		eyes[i] = &eye{}
		g.Admit(eyes[i], strconv.Itoa(i))
	}
	return eyes
}

func TestACrowdGetsASceneAtOnceAndOnlyTheNewestCursor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &Broadcaster{}
		eyes := crowdOf(g, 1000)
		last := eyes[len(eyes)-1]
		g.Show(nil, stage.Focus{Cursor: "a1"})
		synctest.Wait()
		if eyes[0].cursor() != "a1" || last.cursor() != "" {
			t.Fatalf("at once, the front sees %q and the back %q", eyes[0].cursor(), last.cursor())
		}

		g.Dismiss(eyes[500])
		scene := sceneWith("")
		g.Show(scene, stage.Focus{Cursor: "b2"})
		time.Sleep(tourRest)
		synctest.Wait()
		for i, e := range eyes {
			if seen, focus := e.sees(); (seen == scene && focus.Cursor == "b2") == (i == 500) {
				t.Fatalf("viewer %d sees %v", i, focus)
			}
		}
	})
}

// stalled is a viewer whose Show waits to be let through.
type stalled struct {
	eye
	gate chan struct{}
}

func (s *stalled) Show(scene *stage.Scene, focus stage.Focus) {
	if focus.Cursor == "a1" {
		<-s.gate
	}
	s.eye.Show(scene, focus)
}

func TestATourUnderWayHoldsUpNoPlayerAndShowsNothingOld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, white, slow, next := &Broadcaster{}, &eye{}, &stalled{gate: make(chan struct{})}, &eye{}
		crowdOf(g, frontRow)
		g.Admit(white, "white")
		g.Admit(slow, "slow")
		g.Admit(next, "black")
		g.Show(nil, stage.Focus{Cursor: "a1"})
		synctest.Wait()

		g.Show(sceneWith("black"), stage.Focus{Cursor: "b2"})
		if white.cursor() != "b2" || next.cursor() != "b2" {
			t.Errorf("White sees %q, and Black %q", white.cursor(), next.cursor())
		}
		close(slow.gate)
		time.Sleep(3 * tourRest)
		if slow.cursor() != "b2" || next.cursor() != "b2" {
			t.Errorf("after the tour, the slow one sees %q, and Black %q", slow.cursor(), next.cursor())
		}
	})
}

func TestPlayersNeverWaitBehindACrowd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, white := &Broadcaster{}, &eye{}
		black := crowdOf(g, 1000)[999]
		g.Admit(white, "white")
		g.Show(sceneWith("999"), stage.Focus{})
		synctest.Wait()

		g.Show(nil, stage.Focus{Cursor: "a1"})
		if white.cursor() != "a1" || black.cursor() != "a1" {
			t.Errorf("White sees %q, and Black, who sat down from the crowd, %q", white.cursor(), black.cursor())
		}
		time.Sleep(time.Second)
	})
}

func TestEvictionReachesTheWholeCrowd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := &Broadcaster{}
		eyes := crowdOf(g, 100)
		g.Evict(nil)
		if !eyes[0].evicted || !eyes[99].evicted || g.Admit(&eye{}, "late") {
			t.Fatal("someone is still in the broadcaster")
		}
	})
}
