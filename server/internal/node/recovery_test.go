package node_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// eachRecovery runs a test once for a lost connection, and once for a lost server.
func eachRecovery(t *testing.T, test func(t *testing.T, s *server, comeBack func(*tv))) {
	t.Run("reconnection", func(t *testing.T) {
		run(t, func(t *testing.T, s *server) { test(t, s, (*tv).Resume) })
	})
	t.Run("restart", func(t *testing.T) {
		run(t, func(t *testing.T, s *server) { test(t, s, func(*tv) { s.Restart() }) })
	})
}

func TestAllThreeComeBackToTheSameTurn(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		viewer := s.TV()
		viewer.Watch(white.Table().GetCode())
		viewer.Press(ok)
		white.Move("e2e4")
		white.Steer("b2")
		white.Press(ok)
		black.Press(back)
		black.Choose("menu.settings")
		position := white.Table().GetPosition()

		s.Restart()
		for _, device := range []*tv{white, black, viewer} {
			equal(t, "position and dice", device.Table().GetPosition(), position)
		}
		black.Expect("settings")
		equal(t, "in hand", viewer.View().GetFocus().GetInHand(), "b2")
		equal(t, "flipped", viewer.View().GetFlipped(), true)
	})
}

func TestInputsWhoseAnswersWereLostApplyOnce(t *testing.T) {
	eachRecovery(t, func(t *testing.T, s *server, comeBack func(*tv)) {
		player := s.TV()
		player.Choose("home.more", "more.settings")
		player.Mute()
		player.Press(ok, down)
		comeBack(player)
		equal(t, "the setting", player.Row("setting.auto_play").GetValue().GetId(), "value.on")
		equal(t, "row", player.Screen().GetFocusedRow(), 1)

		player.Mute()
		player.Create(&pb.Create{Mode: hotSeat, Dfen: threePawns})
		game := s.Node.Rooms.Scenes()[0].ID
		comeBack(player)
		equal(t, "game", player.Table().GetGame(), game)

		player.Mute()
		player.Press(left, ok, ok)
		comeBack(player)
		equal(t, "the last OK", player.LastRefusal(), accepted)
		equal(t, "actions", player.Table().GetActionCount(), 1)

		player.Press(ok)
		player.SendAgain()
		equal(t, "actions after a double send", player.Table().GetActionCount(), 1)
	})
}

func TestAResentOKOKPlaysThePieceThatItWasMeantFor(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		white.Steer("h2")
		s.Crash()
		white.Press(ok, ok)
		s.Restart()
		equal(t, "the piece", white.Table().GetLastActions()[0].GetSlides()[0].GetFrom(), "h2")
	})
}

func TestKeysResentAfterLostArrowsAreDropped(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		white.Mute()
		white.Press(left, left)
		white.Configure(&pb.Configure{TurnBoard: new(true)}) // stored, unlike the arrows before it
		s.Crash()
		white.Press(ok, ok)
		s.Restart()
		equal(t, "the last OK", white.LastRefusal(), pb.Reason_REASON_DROPPED)
		equal(t, "actions", white.Table().GetActionCount(), 0)
	})
}

func TestAnOKHeldAcrossARecoveryFiresOnlyIfItsReleaseIsResent(t *testing.T) {
	run(t, func(_ *testing.T, s *server) {
		device := s.TV()
		device.Send(key(ok, pressed))
		s.Restart()
		device.Send(key(ok, released))
		device.Expect("home")

		device.Send(key(ok, pressed))
		s.Crash()
		device.Send(key(ok, released))
		s.Restart()
		device.Expect("quick")
	})
}

func TestASecondTabTakesOverOrPlaysAsAGuest(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		first, black := friends(t, s, &pb.Create{Dfen: threePawns})
		asking := s.Connect(&pb.Hello{Token: first.Token(), OnlyIfFree: true})
		equal(t, "a tab that asks", asking.CloseCode(), pb.CloseCode_CLOSE_CODE_TOKEN_IN_USE)
		equal(t, "the first stays", first.Connected(), true)
		equal(t, "a guest is someone else", s.TV().Join(first.Table().GetCode()), pb.Reason_REASON_ROOM_FULL)

		seen := len(black.Frames())
		second := switchOn(s, first)
		equal(t, "the first tab", first.CloseCode(), pb.CloseCode_CLOSE_CODE_TAKEN_OVER)
		second.Move("e2e4")
		for _, frame := range black.Frames()[seen:] {
			message := &pb.ServerMessage{}
			equal(t, "decoding", proto.Unmarshal(frame, message), nil)
			if view := message.GetView(); view != nil {
				equal(t, "the seat is held throughout", view.GetTable().GetWhite().GetConnected(), true)
			}
		}
		// The old socket's close has not made the token free.
		asking = s.Connect(&pb.Hello{Token: first.Token(), OnlyIfFree: true})
		equal(t, "a third tab", asking.CloseCode(), pb.CloseCode_CLOSE_CODE_TOKEN_IN_USE)
	})
}

func TestAnOldTabGoesToTheDevicesOnlineGame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		host, old := s.TV(), s.TV()
		old.Choose("home.hot_seat")
		host.Create(&pb.Create{Mode: online})
		switchOn(s, old).Join(host.Table().GetCode())
		old.Resume()
		equal(t, "game", old.Table().GetGame(), host.Table().GetGame())
	})
}

func TestABookmarkOpensOnlyWhatKeysCould(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{})
		game := white.Table().GetGame()
		resume := func(token, game string, layers ...*stored.Layer) *tv {
			bookmark, _ := proto.Marshal(&stored.Bookmark{Game: game, Layers: append([]*stored.Layer{{Name: "home"}}, layers...)})
			return s.Connect(&pb.Hello{Token: token, Resume: &pb.Resume{Bookmark: bookmark}})
		}
		token := s.TV().Token()
		resume(token, "", &stored.Layer{Name: "menu"}).Expect("home")
		resume(token, "", &stored.Layer{Name: "board"}).Expect("home")
		resume(token, "", &stored.Layer{Name: "join", Subject: "é"}).Expect("home")
		resume(token, game, &stored.Layer{Name: "board"}, &stored.Layer{Name: "offer"}).Expect("board", "prompt.watch")
		resume(white.Token(), game, &stored.Layer{Name: "bots"}).Expect("board", "status.your_roll")
		s.Connect(&pb.Hello{Token: token, Resume: &pb.Resume{Bookmark: []byte{0xff}}}).Expect("home")
	})
}

func TestAnOutagePausesTheGameAndChargesNoTime(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns, TimeControl: &pb.TimeControl{InitialSeconds: 60}})
		idle := s.TV()
		wait(10 * time.Second)
		white.Move("e2e4")
		white.Steer("a2")
		white.Press(ok)

		s.Store.SetDown(true)
		wait(5 * time.Minute)
		black.Expect("board", "notice.paused")
		equal(t, "a move", white.Try(ok), paused)
		equal(t, "a new game", idle.Create(&pb.Create{Mode: hotSeat}), paused)
		equal(t, "a new socket", s.TV().CloseCode(), pb.CloseCode_CLOSE_CODE_UNAVAILABLE)
		white.Press(back)
		white.Expect("menu")
		white.Press(back)

		s.Store.SetDown(false)
		wait(time.Second)
		equal(t, "paused", black.Table().GetPaused(), false)
		equal(t, "White's clock", clockOf(black.Table().GetWhite()) >= 49*time.Second, true)
		white.Press(ok)
		equal(t, "the piece in hand was played", black.Table().GetLastActions()[1].GetSlides()[0].GetFrom(), "a2")
	})
}

func TestOKWorksAfterItsReleaseWasRefusedByAnOutage(t *testing.T) {
	for name, next := range map[string][]pb.KeyPhase{"sent again": {released}, "pressed anew": {pressed, released}} {
		t.Run(name, func(t *testing.T) {
			run(t, func(t *testing.T, s *server) {
				device := s.TV()
				device.Focus("home.hot_seat")
				device.Send(key(ok, pressed))
				s.Store.SetDown(true)
				equal(t, "the release", device.Send(key(ok, released)), paused)
				s.Store.SetDown(false)
				if len(next) > 1 { // a screen change meanwhile must not swallow the new press
					device.Create(&pb.Create{Mode: hotSeat})
					device.Press(back)
				}
				for _, phase := range next {
					device.Send(key(ok, phase))
				}
				device.Expect("board")
			})
		})
	}
}

func TestAServerThatWasDownChargesNoTime(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns, TimeControl: &pb.TimeControl{InitialSeconds: 60}})
		wait(10 * time.Second)
		white.Move("e2e4")
		s.Crash()
		wait(time.Hour)
		s.Restart()
		equal(t, "White's clock", clockOf(white.Table().GetWhite()), 50*time.Second)
		wait(51 * time.Second)
		white.Expect("result", "ending.timeout")
	})
}

func TestALostReplyFromTheStoreDoublesNothing(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		s.Store.LoseNextReply()
		white.Move("e2e4")
		s.Restart()
		equal(t, "actions", white.Table().GetActionCount(), 1)
	})
}
