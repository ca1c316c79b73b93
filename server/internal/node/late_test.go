package node_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestAnotherGreetingOfTheSameRunDoesNotStopItsClient(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		for _, other := range []*server{a, b} {
			player := a.TV()
			player.GreetAgainOn(other)
			equal(t, "the socket in use", player.CloseCode(), restarting)
		}
	})
}

func TestAnArrowThatWasSeenButNotAnsweredAppliesOnce(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		white.Steer("a2")
		white.Mute()
		white.Try(right)
		white.GreetOn(s)
		s.Restart()
		equal(t, "the cursor", white.View().GetFocus().GetCursor(), "b2")
	})
}

func TestAnArrowIsResentToARoomThatReloadedWithoutItsPlayer(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		white.Steer("a2")
		white.Mute()
		white.Try(right)
		white.Drop()
		s.Store.SetDown(true)
		wait(3 * time.Second)
		s.Store.SetDown(false)
		wait(2 * time.Second)
		white.Resume()
		equal(t, "the cursor", white.View().GetFocus().GetCursor(), "b2")
	})
}

type blind struct{}

func (blind) Show(*stage.Scene, stage.Focus) {}
func (blind) Evicted()                       {}

func TestALateCopyOfACommandDoesNothing(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		before := stage.RevisionOf(white.View().GetFocus().GetRevision())
		s.Restart()
		link, err := s.Node.Rooms.Visit(t.Context(), white.Table().GetGame(), player.DeviceID(white.Token()), stage.Presence{}, blind{})
		equal(t, "visit", err, nil)
		seen := stage.RevisionOf(white.View().GetFocus().GetRevision())
		pickUp := stage.Command{Verb: stage.OK, Run: 1, Seq: 5, Seen: seen}
		restore := stage.Command{Verb: stage.Restore, Run: 1, Seq: 5, Seen: before, Focus: stage.Focus{Cursor: "h2"}}
		for _, command := range []stage.Command{restore, pickUp, pickUp, restore} {
			equal(t, "the answer", link.Do(command), nil)
		}
		wait(0)
		equal(t, "in hand", white.View().GetFocus().GetInHand(), "h2")
		equal(t, "actions", white.Table().GetActionCount(), 0)
	})
}

// afterClaim is a store that loses the reply to its first claim, and then runs a function.
type afterClaim struct {
	store.Store
	lost atomic.Bool
	then func()
}

func (s *afterClaim) Claim(ctx context.Context, room string, held, next store.Lease) ([][]byte, error) {
	log, err := s.Store.Claim(ctx, room, held, next)
	if s.lost.Swap(true) {
		return log, err
	}
	s.then()
	return nil, storetest.ErrReplyLost
}

func TestARoomWhoseClaimWentUnansweredIsStillRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := &afterClaim{Store: &storetest.Memory{}}, &storetest.Bus{}
		a, b := servertest.StartInCluster(t, shared, bus, node.Limits{}), servertest.StartInCluster(t, shared, bus, node.Limits{})
		orphans := "held/" + a.Node.ID().String()
		shared.then = func() { _ = shared.Rank(t.Context(), orphans, "", 0, 0) } // as a third node would, on seeing the new lease
		a.TV().Create(&pb.Create{Mode: againstBot, Side: blackSide, Dfen: threePawns})
		a.Crash()
		wait(6 * time.Second)
		equal(t, "rooms adopted", len(b.Node.Rooms.Scenes()), 1)
	})
}

func TestARoomThatAFailoverGivesBackToANodeIsRunAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := &storetest.Memory{}, &storetest.Bus{}
		a, b := servertest.StartInCluster(t, shared, bus, node.Limits{}), servertest.StartInCluster(t, shared, bus, node.Limits{})
		white, black := friendsOn(t, a, a, &pb.Create{Dfen: threePawns, TimeControl: &pb.TimeControl{InitialSeconds: 300}})
		game, rewind := white.Table().GetGame(), shared.Checkpoint()
		white.GreetOn(b)
		black.GreetOn(b)
		wait(5 * time.Second)
		equal(t, "the room has left for its players", a.Node.Rooms.Watched(game) == nil, true)
		white.Drop()
		black.Drop()
		rewind() // to node keys that have expired by now, so each node begins a new term
		wait(5 * time.Second)
		equal(t, "some node runs it", a.Node.Rooms.Watched(game) != nil || b.Node.Rooms.Watched(game) != nil, true)
	})
}
