package node_test

import (
	"context"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const (
	// gathering is how long players must be on another node before their room goes there.
	gathering = 3 * time.Second
	// claiming is how long a move takes in these tests.
	claiming = 40 * time.Millisecond
)

type slowClaims struct{ store.Store }

func (s slowClaims) Claim(ctx context.Context, room string, held, next store.Lease) ([][]byte, error) {
	time.Sleep(claiming)
	return s.Store.Claim(ctx, room, held, next)
}

// runMoving runs a test with three nodes, between which a move takes time.
func runMoving(t *testing.T, test func(t *testing.T, a, b, c *server)) {
	cryptotest.SetGlobalRandom(t, 1)
	synctest.Test(t, func(t *testing.T) {
		shared, bus := slowClaims{&storetest.Memory{}}, &storetest.Bus{}
		start := func() *server { return servertest.StartInCluster(t, shared, bus, node.Limits{}) }
		test(t, start(), start(), start())
	})
}

func timedPawns() *pb.Create {
	return &pb.Create{Dfen: threePawns, Listed: true, TimeControl: &pb.TimeControl{InitialSeconds: 60}}
}

func roomsOn(s *server) int { return len(s.Node.Rooms.Scenes()) }

func movesToPlayers(s *server) int {
	return int(testutil.ToFloat64(s.Node.Metrics.Moves(metrics.ToPlayers)))
}

// viewsAfter returns the views that a TV gets during something.
func viewsAfter(t *testing.T, viewer *tv, during func()) (views []*pb.View) {
	before := len(viewer.Frames())
	during()
	for _, frame := range framesOf(t, viewer)[before:] {
		if view := frame.GetView(); view != nil {
			views = append(views, view)
		}
	}
	return views
}

func TestARoomGoesToItsPlayersAndNobodyNotices(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, c *server) {
		white, black := friendsOn(t, a, b, timedPawns())
		near, far := a.TV(), c.TV()
		near.Watch(white.Table().GetCode())
		far.Watch(white.Table().GetCode())
		white.Move("e2e4")
		wait(10 * time.Second)
		equal(t, "rooms at home, with a player on each node", roomsOn(a), 1)

		white.ResumeOn(b)
		white.Steer("a2")
		white.Press(ok)
		focus := white.View().GetFocus()
		views := viewsAfter(t, far, func() { wait(gathering + 5*time.Second) })
		equal(t, "rooms with the players", roomsOn(b), 1)
		equal(t, "rooms left behind", roomsOn(a), 0)
		equal(t, "moves", movesToPlayers(a), 1)
		equal(t, "takeovers", testutil.ToFloat64(b.Node.Metrics.Takeovers), 0)
		equal(t, "the focus and its revision are kept", proto.Equal(white.View().GetFocus(), focus), true)
		equal(t, "views of the move", len(views) > 0, true)
		for _, view := range views {
			table := view.GetTable()
			if !table.GetWhite().GetConnected() || !table.GetBlack().GetConnected() || table.GetPaused() || table.GetAudience() != 2 {
				t.Fatalf("a spectator saw %v", table)
			}
		}
		equal(t, "a notice", white.Screen().GetNotice().GetId(), "")

		white.Press(ok)
		equal(t, "White's clock", clockOf(white.Table().GetWhite()), time.Minute-18*time.Second+claiming)
		for _, viewer := range []*tv{white, black, near, far} {
			equal(t, "connected", viewer.Connected(), true)
			equal(t, "actions", viewer.Table().GetActionCount(), 2)
		}
	})
}

func TestAKeyPressedDuringAMoveAppliesOnce(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, _ *server) {
		white, black := friendsOn(t, a, b, timedPawns())
		white.ResumeOn(b)
		openPairing(white)
		phone := b.Connect(scan(t, white))
		white.Steer("a2")
		wait(gathering + claiming/2)
		equal(t, "moves so far", movesToPlayers(a), 0)
		phone.Press(right) // it has no number that a table could know it by
		equal(t, "moves", movesToPlayers(a), 1)
		equal(t, "the cursor", black.View().GetFocus().GetCursor(), "b2")
		equal(t, "connected", white.Connected() && phone.Connected(), true)
	})
}

func TestAnOKHeldThroughAMoveFiresOnRelease(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, _ *server) {
		white, black := friendsOn(t, a, b, timedPawns())
		white.ResumeOn(b)
		white.Steer("a2")
		white.Press(ok)
		wait(gathering - claiming)
		white.Send(servertest.Key(ok, pb.KeyPhase_KEY_PHASE_DOWN))
		wait(3 * claiming)
		equal(t, "moves", movesToPlayers(a), 1)
		white.Send(servertest.Key(ok, pb.KeyPhase_KEY_PHASE_UP))
		equal(t, "actions", black.Table().GetActionCount(), 1)
	})
}

func TestARoomThatHasMovedRestsBeforeItMovesAgain(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, _ *server) {
		player := a.TV()
		player.Create(&pb.Create{Mode: hotSeat})
		player.ResumeOn(b)
		wait(gathering - time.Second)
		player.ResumeOn(a)
		wait(2 * gathering)
		equal(t, "moves after a short stay", movesToPlayers(a), 0)

		player.ResumeOn(b)
		wait(gathering + time.Second)
		player.ResumeOn(a)
		wait(25 * time.Second)
		equal(t, "rooms that rest", roomsOn(b), 1)
		wait(5 * time.Second)
		equal(t, "rooms that are back", roomsOn(a), 1)
		equal(t, "connected", player.Connected(), true)
	})
}

func TestRoomsGoToTheirPlayersAtABoundedRate(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, _ *server) {
		const games = 20
		for range games {
			player := a.TV()
			player.Create(&pb.Create{Mode: hotSeat})
			player.ResumeOn(b)
		}
		wait(gathering + 2*claiming)
		equal(t, "the first burst", movesToPlayers(a), 5)
		wait(10 * time.Second)
		equal(t, "in the end", roomsOn(b), games)
	})
}

func TestARoomStaysIfItsPlayersNodeIsStopping(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, _ *server) {
		white, black := friendsOn(t, a, b, timedPawns())
		white.ResumeOn(b)
		b.Node.Rooms.Retire()
		wait(2 * gathering)
		equal(t, "rooms at home", roomsOn(a), 1)
		equal(t, "pauses", testutil.ToFloat64(a.Node.Metrics.Pauses), 0)
		white.Move("e2e4")
		equal(t, "actions", black.Table().GetActionCount(), 1)
	})
}

func TestAMoveThatFailsIsRecoveredFromAsAFault(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, _ *server) {
		white, black := friendsOn(t, a, b, timedPawns())
		white.ResumeOn(b)
		white.Steer("a2")
		white.Press(ok)
		wait(gathering + claiming/2)
		a.Bus.Mute() // so it never learns that the room was taken
		wait(5 * time.Second)
		equal(t, "rooms", roomsOn(a)+roomsOn(b), 1)
		equal(t, "the player", white.CloseCode(), restarting)
		white.Resume()
		black.Resume()
		white.Press(ok)
		equal(t, "the piece that was in hand", black.Table().GetLastActions()[0].GetSlides()[0].GetFrom(), "a2")
	})
}

func TestABotPlaysOnThroughAMove(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, _ *server) {
		player := a.TV()
		player.Create(&pb.Create{Mode: againstBot, Side: blackSide, Dfen: threePawns})
		player.ResumeOn(b)
		wait(time.Second)
		equal(t, "the bot's actions before", player.Table().GetActionCount(), 1)
		a.Stop()
		wait(time.Second)
		equal(t, "the bot's actions after", player.Table().GetActionCount(), 3)
	})
}

func TestADelayedGameStaysDelayedThroughAMove(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, c *server) {
		white, _ := friendsOn(t, a, b, &pb.Create{Dfen: threePawns, BroadcastDelaySeconds: 20})
		fan := watching(c, white.Table().GetGame())
		white.ResumeOn(b)
		white.Move("e2e4")
		wait(19 * time.Second)
		equal(t, "moves", movesToPlayers(a), 1)
		sawNothingAfter(t, fan, 0)
		wait(time.Second)
		equal(t, "actions", fan.Table().GetActionCount(), 1)
	})
}

func TestAReviewFollowsItsViewerOffAStoppingNode(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, _ *server) {
		viewer := reviewer(t, a, studied)
		stepTo(viewer, forward)
		viewer.ResumeOn(b)
		viewer.Press(ok, right, ok)
		focus := viewer.View().GetFocus()
		equal(t, "a piece is in hand", focus.GetInHand() != "", true)
		a.Stop()
		equal(t, "connected", viewer.Connected(), true)
		equal(t, "the focus is kept", proto.Equal(viewer.View().GetFocus(), focus), true)
		viewer.Press(ok)
		equal(t, "rooms", roomsOn(b), 1)
	})
}

func TestAnEmbeddedBoardFollowsItsRoom(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, c *server) {
		white, _ := friendsOn(t, a, b, timedPawns())
		board := c.Onlooker(white.Table().GetGame())
		white.ResumeOn(b)
		a.Stop()
		white.Move("e2e4")
		equal(t, "connected", board.Connected(), true)
		equal(t, "actions", board.Table().GetActionCount(), 1)
	})
}

func TestAStoppingNodeGivesEachRoomToItsPlayersNode(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, c *server) {
		var viewers []*tv
		for range 6 {
			white, black := friendsOn(t, a, b, timedPawns())
			white.ResumeOn(b)
			fan := c.TV()
			fan.Watch(white.Table().GetCode())
			white.Steer("a2")
			white.Press(ok)
			viewers = append(viewers, white, black, fan)
		}
		stopped := time.Now()
		a.Stop()
		if took := time.Since(stopped); took > 2*claiming {
			t.Fatalf("stopping took %v", took)
		}
		equal(t, "rooms with the players", roomsOn(b), 6)
		for _, viewer := range viewers {
			equal(t, "connected", viewer.Connected(), true)
			equal(t, "in hand", viewer.View().GetFocus().GetInHand(), "a2")
		}
	})
}

func TestAPlayerOnAStoppingNodeLosesNoTimeAndIsNotShownAway(t *testing.T) {
	for name, withRoom := range map[string]bool{"with the room": true, "without it": false} {
		t.Run(name, func(t *testing.T) {
			runMoving(t, func(t *testing.T, a, b, c *server) {
				var white, black *tv
				if withRoom {
					white, black = friendsOn(t, a, b, timedPawns())
				} else {
					create := timedPawns()
					create.Side = blackSide
					black, white = friendsOn(t, b, a, create)
				}
				white.Move("e2e4")
				white.Steer("a2")
				wait(time.Second)
				views := viewsAfter(t, black, func() {
					a.Stop()
					wait(time.Second)
					white.ResumeOn(c)
				})
				for _, view := range views {
					equal(t, "White, as Black sees them", view.GetTable().GetWhite().GetConnected(), true)
				}
				equal(t, "the player on another node", black.Connected(), true)
				equal(t, "the cursor", white.View().GetFocus().GetCursor(), "a2")
				if left := clockOf(white.Table().GetWhite()); left > 59*time.Second || left < 58990*time.Millisecond {
					t.Fatalf("White has %v", left)
				}
				equal(t, "the clock runs", white.Table().GetWhite().GetClock().GetRunning(), true)
			})
		})
	}
}

func TestAPlayerWhoDoesNotComeBackFromAStoppingNodeIsAway(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, _ *server) {
		white, black := friendsOn(t, a, b, timedPawns())
		white.Move("e2e4")
		a.Stop()
		wait(3 * time.Second)
		equal(t, "connected", black.Table().GetWhite().GetConnected(), false)
		equal(t, "the clock runs", black.Table().GetWhite().GetClock().GetRunning(), false)
		wait(30 * time.Second)
		equal(t, "the clock runs in the end", black.Table().GetWhite().GetClock().GetRunning(), true)
	})
}

func TestAFullNodeTakesARoomOnlyFromOneThatIsStopping(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := &storetest.Memory{}, &storetest.Bus{}
		a, full := servertest.StartInCluster(t, shared, bus, node.Limits{}), servertest.StartInCluster(t, shared, bus, node.Limits{Rooms: 1})
		full.TV().Create(&pb.Create{Mode: hotSeat})
		player := a.TV()
		player.Create(&pb.Create{Mode: hotSeat})
		player.ResumeOn(full)
		wait(2 * gathering)
		equal(t, "rooms on the full node", roomsOn(full), 1)
		a.Stop()
		equal(t, "rooms after the stop", roomsOn(full), 2)
		equal(t, "connected", player.Connected(), true)
	})
}

func TestARoomIsGivenUpIfNoNodeWillTakeIt(t *testing.T) {
	runMoving(t, func(t *testing.T, a, b, c *server) {
		_, black := friendsOn(t, a, b, timedPawns())
		b.Node.Rooms.Retire()
		c.Node.Rooms.Retire()
		a.Stop()
		equal(t, "the player on another node", black.CloseCode(), restarting)
	})
}
