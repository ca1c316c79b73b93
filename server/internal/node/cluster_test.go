package node_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const restarting = pb.CloseCode_CLOSE_CODE_RESTARTING

// runCluster runs a test with three nodes.
func runCluster(t *testing.T, test func(t *testing.T, a, b, c *server)) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := &storetest.Memory{}, &storetest.Bus{}
		start := func() *server { return servertest.StartInCluster(t, shared, bus, node.Limits{}) }
		test(t, start(), start(), start())
	})
}

// friendsOn starts a game whose room is on White's node.
func friendsOn(t *testing.T, whiteOn, blackOn *server, game *pb.Create) (white, black *tv) {
	t.Helper()
	white, black = whiteOn.TV(), blackOn.TV()
	game.Mode = online
	equal(t, "create", white.Create(game), accepted)
	equal(t, "join", black.Join(white.Table().GetCode()), accepted)
	return white, black
}

func TestPlayersAndSpectatorsOnThreeNodesShareOneGame(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := friendsOn(t, a, b, &pb.Create{Dfen: threePawns, Listed: true})
		fan := c.TV()
		fan.Choose("home.watch", "watch.game")
		equal(t, "a third player", c.TV().Join(white.Table().GetCode()), pb.Reason_REASON_ROOM_FULL)
		equal(t, "out of turn", black.Try(left), pb.Reason_REASON_NOT_YOUR_TURN)

		white.Move("e2e4", "d2d4")
		white.Press(left, ok)
		for _, viewer := range []*tv{black, fan} {
			equal(t, "in hand", viewer.View().GetFocus().GetInHand(), white.View().GetFocus().GetInHand())
		}
		white.Press(ok)
		playQuietly(black)
		equal(t, "the position", fan.Table().GetPosition(), black.Table().GetPosition())
		equal(t, "the mover", fan.Table().GetMover(), whiteSide)
		equal(t, "rooms on the other nodes", len(b.Node.Rooms.Scenes())+len(c.Node.Rooms.Scenes()), 0)
	})
}

func TestAViewCrossesToANodeOnceHoweverManyWatchThere(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		white, _ := friendsOn(t, a, a, &pb.Create{Dfen: threePawns})
		var fan *tv
		for range 20 {
			fan = b.TV()
			fan.Watch(white.Table().GetCode())
		}
		wait(time.Second)
		equal(t, "the audience", white.Table().GetAudience(), 20)

		before := a.Bus.Bytes.Load()
		white.Press(ok)
		equal(t, "in hand", fan.View().GetFocus().GetInHand(), white.View().GetFocus().GetInHand())
		if sent := a.Bus.Bytes.Load() - before; sent > 3000 {
			t.Fatalf("one view took %d bytes", sent)
		}
	})
}

func TestQuickMatchAndRatingsWorkAcrossNodes(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		winner, loser := established(t, a, a.TV()), established(t, b, b.TV())
		ratedWin(t, winner, loser)
		for player, rating := range map[*tv]string{winner: "1526", loser: "1474"} {
			player.Choose("home.quick")
			player.Expect("quick", rating)
		}
	})
}

func TestQuickMatchesAreSpreadOverTheNodes(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		const games = 40
		wait(2 * time.Second) // for the first node to learn of the others
		for range games {
			quickMatch(t, a.TV(), a.TV())
		}
		held := []int{len(a.Node.Rooms.Scenes()), len(b.Node.Rooms.Scenes()), len(c.Node.Rooms.Scenes())}
		if slices.Contains(held, 0) || held[0]+held[1]+held[2] != games {
			t.Fatalf("the nodes hold %v of %d games", held, games)
		}
	})
}

func TestATokenIsInUseOnlyOnceAcrossNodes(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		first := a.TV()
		polite := b.Connect(&pb.Hello{Token: first.Token(), OnlyIfFree: true})
		equal(t, "the polite tab", polite.CloseCode(), pb.CloseCode_CLOSE_CODE_TOKEN_IN_USE)
		equal(t, "the first tab", first.Connected(), true)

		equal(t, "the bold tab", switchOn(b, first).Connected(), true)
		equal(t, "the first tab", first.CloseCode(), pb.CloseCode_CLOSE_CODE_TAKEN_OVER)
	})
}

func TestAPhoneOnOneNodePlaysForATVOnAnother(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := friendsOn(t, a, b, &pb.Create{Dfen: threePawns})
		openPairing(white)
		phone := c.Connect(scan(t, white))
		phone.Move("e2e4")
		equal(t, "actions", black.Table().GetActionCount(), 1)

		openPairing(white)
		white.Choose("phone.revoke", "confirm.yes")
		equal(t, "revoked", phone.CloseCode(), notPaired)
	})
}

func TestPlayGoesOnWithinThreeSecondsOfTheOwnersDeath(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := friendsOn(t, a, b, &pb.Create{Dfen: threePawns, TimeControl: &pb.TimeControl{InitialSeconds: 60}})
		white.Move("e2e4")
		white.Steer("a2")
		white.Press(ok)

		died := time.Now()
		a.Crash()
		white.ResumeOn(c)
		equal(t, "in hand", white.View().GetFocus().GetInHand(), "a2")
		equal(t, "White's clock", clockOf(white.Table().GetWhite()), time.Minute)
		for black.Connected() {
			wait(10 * time.Millisecond)
		}
		black.Resume()
		white.Press(ok)
		equal(t, "actions", black.Table().GetActionCount(), 2)
		if pause := time.Since(died); pause > 3*time.Second {
			t.Fatalf("the pause was %v", pause)
		}
	})
}

func TestAStoppingNodeHandsItsRoomsOverAtOnce(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := friendsOn(t, a, b, &pb.Create{Dfen: threePawns})
		white.Steer("a2")
		stopped := time.Now()
		a.Stop()
		equal(t, "the player on it", white.CloseCode(), restarting)
		equal(t, "the player on another node", black.Connected(), true)
		white.ResumeOn(c)
		equal(t, "the cursor", black.View().GetFocus().GetCursor(), "a2")
		if pause := time.Since(stopped); pause > 100*time.Millisecond {
			t.Fatalf("the pause was %v", pause)
		}
	})
}

func TestADeadNodesRoomsGoOnWithNobodyThere(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		for range 8 {
			a.TV().Create(&pb.Create{Mode: againstBot, Side: blackSide, Dfen: threePawns})
		}
		a.Crash()
		wait(5 * time.Second)
		adopted := append(b.Node.Rooms.Scenes(), c.Node.Rooms.Scenes()...)
		equal(t, "rooms adopted", len(adopted), 8)
		for _, scene := range adopted {
			equal(t, "the bot's actions", scene.Table.GetActionCount(), 3)
		}
	})
}

func TestANodeThatWasCutOffStoresNothingAndGivesItsRoomUp(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		white, black := friendsOn(t, a, b, &pb.Create{Dfen: threePawns})
		a.Store.SetDown(true)
		a.Bus.SetDown(true)
		wait(4 * time.Second)
		black.Resume()
		a.Store.SetDown(false)
		a.Bus.SetDown(false)
		equal(t, "a move on the old owner", white.Send(&pb.Input{Kind: &pb.Input_Play{Play: &pb.Play{Action: "a2a3"}}}), paused)

		wait(3 * time.Second)
		equal(t, "twin rooms", len(a.Node.Rooms.Scenes()), 0)
		white.Resume()
		white.Move("e2e4")
		equal(t, "actions", black.Table().GetActionCount(), 1)
	})
}

func TestAMuteSubscriptionShowsInHealthAndMendsItself(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		black, white := friendsOn(t, a, b, &pb.Create{Dfen: threePawns, Side: blackSide})
		white.Steer("a2")
		b.Bus.Mute()
		white.Try(right) // reaches the room, but its answer does not come back
		for start := time.Now(); b.Node.Healthy() && time.Since(start) < 250*time.Millisecond; {
			wait(10 * time.Millisecond) // the node may have heard its own echo later than the line
		}
		equal(t, "healthy", b.Node.Healthy(), false)
		equal(t, "the player", white.CloseCode(), restarting)

		wait(time.Second)
		equal(t, "healthy", b.Node.Healthy(), true)
		white.Resume()
		equal(t, "the cursor, moved once", black.View().GetFocus().GetCursor(), "b2")
	})
}

func TestTheLiveListForgetsADeadNodesGames(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		friendsOn(t, a, a, &pb.Create{Listed: true})
		fan := b.TV()
		fan.Choose("home.watch")
		fan.Expect("watch", "watch.game")
		a.Crash()
		wait(3 * time.Second)
		fan.Expect("watch", "watch.none")
	})
}

func TestTheLiveListRegainsAStalledNodesGames(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		white, black := friendsOn(t, a, a, &pb.Create{Listed: true})
		fan := b.TV()
		fan.Choose("home.watch")
		stall := func(stalled bool) {
			a.Store.SetDown(stalled)
			a.Bus.SetDown(stalled)
			wait(4 * time.Second)
		}
		stall(true)
		fan.Expect("watch", "watch.none")
		stall(false)
		white.Resume()
		black.Resume()
		wait(4 * time.Second)
		fan.Expect("watch", "watch.game")
	})
}

func TestANewGameEndsTheOneThatItReplaces(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		player, fan := s.TV(), s.TV()
		player.Create(&pb.Create{Mode: hotSeat})
		code := player.Table().GetCode()
		fan.Watch(code)
		player.Create(&pb.Create{Mode: hotSeat})
		equal(t, "the old game", fan.Table().GetResult().GetEnding(), pb.Ending_ENDING_ABORTED)
		equal(t, "its code", s.TV().Watch(code), noGame)
	})
}
