package node_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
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
	runInEachLanguage(t, func(t *testing.T, s *server) {
		announce(t, s, longestAnnouncement, 0)
		reader := wordy(t, s)
		for range 8 {
			ratedWin(t, reader, established(t, s, wordy(t, s)))
		}
		for range 14 {
			quickMatch(t, wordy(t, s), wordy(t, s))
		}
		wait(time.Second)
		for _, path := range [][]string{{"home.watch"}, {"home.more", "more.history"}, {"home.explore", "more.leaders"}, {"home.friend", "friend.recent"}} {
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

func TestAFullHistoryAndItsPlotFitInAFrame(t *testing.T) {
	runInEachLanguage(t, func(t *testing.T, s *server) {
		for _, game := range []*stored.Finished{{RatingChange: new(int32(-188))}, {Variant: longestName}} {
			game.Opponent, game.UnixMs = &stored.Occupant{Name: longestName}, time.Now().Add(-119*time.Minute).UnixMilli()
			game.Side, game.Result = pb.Side_SIDE_WHITE, &pb.Result{}
			reader := wordy(t, s)
			_, err := player.NewBook(s.Store, nil).Update(t.Context(), idOf(reader), func(p *stored.Profile) {
				game.Game = strings.Repeat("w", 22)
				p.History = slices.Repeat([]*stored.Finished{game}, stored.MaxHistory)
				p.EarlierGames = &stored.Tally{Wins: 88888, Draws: 88888, Losses: 88888}
				p.RatingTrail = &stored.RatingTrail{Samples: slices.Repeat([]int32{2888}, 48), Stride: 2048, Games: 97000}
			})
			fine(t, err)
			reader = switchOn(s, reader)
			reader.Choose("home.more", "more.history")
			equal(t, "points", len(reader.Screen().GetPlot().GetValues()), 49)
			reader.Create(&pb.Create{Mode: hotSeat, Dfen: strings.Repeat("x", 256)}) // adds a notice and an answer
		}
	})
}

func TestTheBusiestBoardFitsInAFrame(t *testing.T) {
	runInEachLanguage(t, func(t *testing.T, s *server) {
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
