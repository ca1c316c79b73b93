package node_test

import (
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

// longestName has the most bytes that a name can.
var longestName = strings.Repeat("𠮷", 24)

var longestAnnouncement = strings.Repeat("Ж", moderation.MaxAnnouncementBytes/len("Ж"))

func wordy(t *testing.T, s *server) *tv {
	t.Helper()
	device := s.TV()
	equal(t, "naming", device.Configure(&pb.Configure{Name: &longestName}), accepted)
	return device
}

// The harness fails a test for any frame of 2 KB.
func TestFullListsOfTheLongestNamesFitInAFrame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		announce(t, s, longestAnnouncement, 0)
		reader := wordy(t, s)
		for range 8 {
			ratedWin(t, reader, established(t, s, wordy(t, s)))
		}
		for range 14 {
			quickMatch(t, wordy(t, s), wordy(t, s))
		}
		wait(time.Second)
		for _, path := range [][]string{{"home.watch"}, {"home.more", "more.history"}, {"home.more", "more.leaders"}, {"home.friend", "friend.recent"}} {
			reader.Choose(path...)
			equal(t, "the list has pages", reader.Screen().GetPage().GetCount() > 1, true)
			reader.Press(right)
			reader.Create(&pb.Create{Mode: hotSeat, Dfen: strings.Repeat("x", 256)}) // adds a notice and an answer
			for range path {
				reader.Press(back)
			}
		}
	})
}

func TestTheBusiestBoardFitsInAFrame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		announce(t, s, longestAnnouncement, 0)
		white, black, friend := wordy(t, s), wordy(t, s), wordy(t, s)
		befriend(t, friend, white)
		white.Create(&pb.Create{
			Mode: online, Doubling: true, TimeControl: &pb.TimeControl{InitialSeconds: 600, IncrementSeconds: 10},
			Dfen: "1nb1kbnr/1pp2ppp/7r/7q/3Q4/pp6/2P1P1PP/1NB1KBNR w Kk - 0 1 PPQ",
		})
		black.Join(white.Table().GetCode())
		white.Move("c2b3", "h2h3")
		black.Drop()
		wait(time.Minute)
		white.Steer("d4")
		white.Press(ok)
		white.Expect("board", "notice.claim")
		equal(t, "the queen has nearly all its moves", len(white.View().GetChoices()) >= 25, true)
		white.Join("000000")

		black.Resume()
		for _, player := range []*tv{black, white} {
			player.Press(servertest.Menu)
			player.Choose("phrases.open", "phrase.unlucky")
		}
		white.Steer("d4")
		white.Press(ok)
		openFriends(friend)
		friend.Choose("friends.manage", "friends.name", "person.challenge")
		white.Expect("board", "notice.invited", "phrases.sent", "phrases.heard")
	})
}
