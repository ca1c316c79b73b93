package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const maintenance = "The server restarts at 10:00."

// announce waits until every node has heard.
func announce(t *testing.T, s *server, message string, lasts time.Duration) {
	t.Helper()
	_, err := s.Node.Desk.Announcements().Make(t.Context(), message, lasts)
	equal(t, "announcing", err, nil)
	wait(time.Second)
}

func noticeOn(device *tv) string { return device.Screen().GetNotice().GetText() }

func TestAnAnnouncementShowsEverywhereUntilItsEnd(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		inMenu := c.TV()
		white, _ := friendsOn(t, b, c, &pb.Create{Dfen: threePawns})
		announce(t, a, maintenance, time.Minute)
		a.Crash()
		inMenu.Choose("home.more")
		inMenu.Expect("more", maintenance)
		a.Restart()
		wait(20 * time.Second)
		all := []*tv{inMenu, white, a.TV(), b.TV()}
		for _, device := range all {
			equal(t, "the notice", noticeOn(device), maintenance)
		}
		wait(39 * time.Second)
		for _, device := range all {
			equal(t, "the notice at the end", noticeOn(device), "")
		}
	})
}

func TestAnAnnouncementSoonGivesWayToAGamesOwnNotice(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		black.Drop()
		wait(time.Minute)
		announce(t, s, maintenance, 0)
		equal(t, "at first", noticeOn(white), maintenance)
		wait(5 * time.Second)
		white.Expect("board", "notice.claim")

		announce(t, s, "Make that 11:00.", 0)
		equal(t, "a new one", noticeOn(white), "Make that 11:00.")
		white.Press(left)
		white.Expect("board", "notice.claim")
		black.Resume()
		equal(t, "with nothing else to say", noticeOn(white), "Make that 11:00.")
	})
}

func TestAnAnnouncementTakesNoKeyAndAddsNothingToACursorMove(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		equal(t, "OK down", white.Send(key(ok, pressed)), accepted)
		announce(t, s, maintenance, 0)
		equal(t, "OK up", white.Send(key(ok, released)), accepted)
		equal(t, "a piece is in hand", white.View().GetFocus().GetInHand() != "", true)
		white.Press(back)

		before := len(white.Frames())
		white.Press(left)
		frames := white.Frames()[before:]
		equal(t, "frames", len(frames), 1)
		equal(t, "only the focus is sent", len(frames[0]) < 40, true)
		equal(t, "the notice", noticeOn(white), maintenance)
	})
}
