package node_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// movedOn is long enough for a follower to have left a finished game.
const movedOn = 7 * time.Second

func followWhite(viewer, white *tv) {
	viewer.Watch(white.Table().GetGame())
	viewer.Press(back)
	viewer.Choose("menu.follow", "friends.name")
}

func TestAFollowerMovesToEachPublicGameThroughAKill(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		ann, _ := gameOf(t, a, "Ann", &pb.Create{Listed: true})
		viewer := c.TV()
		followWhite(viewer, ann)
		viewer.Expect("board", "notice.following")
		resign(ann)
		wait(2 * time.Second)
		viewer.Expect("board", "verdict.aborted")
		wait(movedOn)
		viewer.Expect("following", "Following Ann", "following.waiting")

		startBetween(t, ann, a.TV(), &pb.Create{})
		wait(wallLag)
		viewer.Expect("following", "following.waiting")
		resign(ann)

		c.Crash()
		viewer.ResumeOn(b)
		wait(4 * time.Second)
		startBetween(t, b.TV(), ann, &pb.Create{Listed: true})
		wait(wallLag)
		equal(t, "the game", viewer.Table().GetGame(), ann.Table().GetGame())

		resign(ann)
		startBetween(t, ann, b.TV(), &pb.Create{Listed: true})
		wait(movedOn)
		equal(t, "the next game", viewer.Table().GetGame(), ann.Table().GetGame())
		viewer.Press(back)
		viewer.Choose("menu.leave")
		wait(wallLag)
		viewer.Expect("home")
	})
}

func TestFollowingFromAWallEndsOnTheWall(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		gameOf(t, s, "Ann", &pb.Create{Listed: true})
		viewer := openWall(s)
		viewer.Press(ok, ok)
		viewer.Choose("menu.follow", "friends.name")
		viewer.Press(back)
		viewer.Choose("menu.leave")
		equal(t, "the wall", onWall(viewer), "Ann, -, -")
	})
}

func TestABlockedFollowerIsShownNoGameAndIsNotTold(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, viewer := called(t, s, "Ann"), s.TV()
		befriend(t, viewer, ann)
		openFriends(viewer)
		viewer.Choose("friends.manage", "friends.name", "person.follow")
		startBetween(t, ann, s.TV(), &pb.Create{Listed: true})
		wait(wallLag)
		equal(t, "before the block", viewer.Table().GetGame(), ann.Table().GetGame())
		resign(ann)
		wait(okGuard)
		openFriends(ann)
		ann.Choose("friends.manage", "friends.name", "person.block", "confirm.yes")
		startBetween(t, ann, s.TV(), &pb.Create{Listed: true})
		wait(movedOn)
		viewer.Expect("following", "Following Ann", "following.waiting")
	})
}

// countedReads counts the values that are read from a store.
type countedReads struct {
	store.Store
	reads atomic.Int64
}

func (c *countedReads) Get(ctx context.Context, key string) ([]byte, error) {
	c.reads.Add(1)
	return c.Store.Get(ctx, key)
}

func TestFollowersDoNotPollTheStore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		counted := &countedReads{Store: &storetest.Memory{}}
		s := servertest.Start(t, counted, node.Limits{})
		readsIn10s := func() int64 {
			wait(movedOn)
			before := counted.reads.Load()
			wait(10 * time.Second)
			return counted.reads.Load() - before
		}
		idle := readsIn10s()
		ann, _ := gameOf(t, s, "Ann", &pb.Create{Listed: true})
		const followers = 10
		for range followers {
			followWhite(s.TV(), ann)
		}
		resign(ann)
		startBetween(t, ann, s.TV(), &pb.Create{})
		if reads := readsIn10s(); reads >= idle+followers {
			t.Fatalf("%d reads with followers, and %d without", reads, idle)
		}
	})
}
