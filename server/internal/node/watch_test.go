package node_test

import (
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestOnlyPublicGamesAreListed(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		private, _ := friends(t, s, &pb.Create{})
		browser := s.TV()
		browser.Choose("home.watch")
		browser.Expect("watch", "watch.none")

		public, _ := friends(t, s, &pb.Create{Listed: true})
		s.TV().Watch(public.Table().GetGame())
		wait(2 * time.Second)
		browser.Expect("watch", "1 watching")
		equal(t, "rows", len(browser.Screen().GetRows()), 4)
		browser.Choose("watch.game")
		equal(t, "game", browser.Table().GetGame(), public.Table().GetGame())

		private.Press(back)
		private.Choose("menu.share")
		_, link, _ := strings.Cut(private.Screen().GetInvitation().GetUrl(), "/?watch=")
		equal(t, "a private game's link", browser.Watch(link), accepted)
		equal(t, "game", browser.Table().GetGame(), private.Table().GetGame())
	})
}

func TestTheChannelFollowsTheBestGameAndMovesOn(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := s.TV()
		friends(t, s, &pb.Create{})
		viewer.Choose("home.watch", "watch.tv")
		viewer.Expect("channel")

		lesser, _ := quickMatch(t, s.TV(), s.TV())
		wait(2 * time.Second)
		best, _ := quickMatch(t, rated(t, s, 2000), rated(t, s, 2000))
		wait(2 * time.Second)
		equal(t, "it stays with its game", viewer.Table().GetGame(), lesser.Table().GetGame())
		later := s.TV()
		later.Choose("home.watch", "watch.tv")
		equal(t, "a newcomer gets the best", later.Table().GetGame(), best.Table().GetGame())

		s.Restart()
		resign(lesser)
		wait(4 * time.Second)
		viewer.Expect("board", "verdict.aborted")
		wait(2 * time.Second)
		equal(t, "it moves on", viewer.Table().GetGame(), best.Table().GetGame())
		resign(best)
		wait(6 * time.Second)
		viewer.Expect("channel")
	})
}

func TestASpectatorSeesTheKingsDanger(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: "4k3/8/8/8/8/8/8/K3R3 w - - 0 1"})
		viewer := s.TV()
		viewer.Watch(white.Table().GetCode())
		wait(time.Second)
		equal(t, "rolls with a rook", viewer.Table().GetBlack().GetKingDanger(), 216-125)
		equal(t, "audience", white.Table().GetAudience(), 1)
	})
}

func TestAHiddenCursorReachesNobodyElse(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns, HideCursor: true})
		viewer := s.TV()
		viewer.Watch(white.Table().GetCode())
		frames := len(black.Frames())
		white.Steer("h2")
		equal(t, "frames for the opponent", len(black.Frames()), frames)
		white.Press(ok)
		equal(t, "the mover's own", white.View().GetFocus().GetInHand(), "h2")
		for _, other := range []*tv{black, viewer} {
			view := other.View()
			equal(t, "focus", view.GetFocus().GetCursor()+view.GetFocus().GetInHand(), "")
			equal(t, "choices", len(view.GetChoices()), 0)
		}
	})
}
