package node_test

import (
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestTheSeatsOfOneRemoteKeepTheirNamesInARematch(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Choose("home.hot_seat")
		first := device.Table().GetGame()
		resign(device)
		wait(okGuard)
		device.Choose("result.rematch")
		equal(t, "it is the same game", device.Table().GetGame() == first, false)
		equal(t, "White's name", device.Table().GetWhite().GetName(), "White")
	})
}

func TestOKPlaysTheHintedPromotion(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Create(&pb.Create{Mode: againstBot, Dfen: "8/1P1k4/8/8/8/8/8/K7 w - - 0 1 PNR"})
		offer(device, "menu.hint")
		wait(time.Second)
		device.Expect("board", "becomes a knight")
		device.Press(ok)
		equal(t, "the move", device.Table().GetLastActions()[0].GetName(), "b7b8n")
	})
}

// reviewChess plays chess on one remote, and reviews a side's play.
func reviewChess(s *server, subject pb.Side, moves string) *tv {
	device := s.TV()
	device.Create(&pb.Create{Mode: hotSeat, Variant: "orthodox"})
	device.Move(strings.Fields(moves)...)
	device.Send(&pb.Input{Kind: &pb.Input_Review{Review: &pb.Review{Game: device.Table().GetGame(), Subject: subject}}})
	wait(playedOut)
	return device
}

func TestAReviewSeesAMateInOne(t *testing.T) {
	for _, c := range []struct {
		subject        pb.Side
		moves, blunder string
	}{
		{whiteSide, "f2f3 e7e5 g2g4 d8h4", "g2g4"},
		{blackSide, "e2e4 c7c6 d2d4 d7d5 b1c3 d5e4 c3e4 b8d7 d1e2 g8f6 e4d6", "g8f6"},
	} {
		run(t, func(t *testing.T, s *server) {
			device := reviewChess(s, c.subject, c.moves)
			offer(device, "menu.luck")
			device.Choose("menu.worst")
			device.Expect("worst", "worst.loss")
			stepTo(device, ok, right)
			equal(t, "what was played", device.Row("review.played").GetValue().GetText(), c.blunder+" · 0%")
			device.Expect("board", "why.allows_win")
			equal(t, "it is the best", strings.HasPrefix(device.Row("review.best").GetValue().GetText(), c.blunder), false)
		})
	}
}

func TestATurnThatHasBeenShownIsNotScored(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		stepTo(viewer, right, right, left, ok)
		viewer.Move("h2h4", "h1h3", "a2a3")
		stepTo(viewer, ok)
		s.Restart()
		viewer.Expect("board", "guess.seen")
		offer(viewer, "menu.summary")
		viewer.Expect("summary", "summary.none")
	})
}

func TestARecentOpponentIsInvitedToTheSameGameByName(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Variant: "capablanca"})
		name := white.Table().GetVariant()
		white.Move("e2e4")
		black.Move("e7e5")
		resign(black)
		white.Press(back)
		black.Press(back)
		black.Choose("home.watch")
		white.Choose("home.friend", "friend.recent")
		white.Expect("recent", name)
		white.Choose("recent.opponent")
		white.Expect("new_game", name, "White moves first")
		white.Choose("new_game.start")
		equal(t, "the game", white.Table().GetVariant(), name)

		black.Expect("watch", "notice.invited")
		black.Press(back)
		black.Expect("home", "a game of "+name)
		offer(white, "menu.leave")
		black.Expect("home", "notice.invitation_withdrawn")
		equal(t, "the invitation", black.Row("home.invite"), nil)
	})
}

func TestAFairyGamesPlayAFriendTakesACode(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		host, guest := s.TV(), s.TV()
		host.Create(&pb.Create{Mode: online, Variant: "orthodox"})
		guest.Choose("home.explore", "more.variants", "variant.name", "variant.friend", "friend.join")
		equal(t, "the code", guest.Type(host.Table().GetCode()), accepted)
	})
}

func TestAFairyGameIsWordedInItsOwnTerms(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Create(&pb.Create{Mode: hotSeat, Variant: "capablanca", Dfen: "9k/P9/10/10/10/10/10/K8R b - -"})
		device.Send(&pb.Input{Kind: &pb.Input_Play{Play: &pb.Play{Action: "j8i8"}}})
		device.Send(&pb.Input{Kind: &pb.Input_Play{Play: &pb.Play{Action: "a7a8a"}}})
		equal(t, "the move", device.Table().GetLastActions()[0].GetSpoken().GetText(), "white pawn from a7 to a8 and is promoted to archbishop")
	})
}
