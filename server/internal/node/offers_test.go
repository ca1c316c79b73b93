package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

func offer(player *tv, row string) {
	player.Press(back)
	player.Choose(row)
}

func TestAnOfferIsNeverAnsweredByKeysMeantForTheBoard(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{})
		playQuietly(white, black)
		board := white.View()
		offer(black, "menu.draw")
		equal(t, "an arrow on its way", white.Send(late(board, up)), stale)
		equal(t, "an OK on its way", white.Send(late(board, ok)), stale)
		wait(okGuard - time.Millisecond)
		white.Press(left)
		wait(okGuard / 2)
		equal(t, "an arrow and OK by a thumb that has not noticed", white.Try(ok), stale)

		s.Restart()
		wait(okGuard)
		white.Choose("offer.decline")
		black.Expect("board", "notice.draw_declined")
		black.Press(back)
		equal(t, "another offer at once", black.Shows("menu.draw"), false)

		offer(white, "menu.draw")
		wait(okGuard)
		black.Press(ok, ok)
		black.Expect("offer")
		black.Choose("offer.accept")
		white.Expect("result", "ending.agreed")
	})
}

func TestTheDoublingCube(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Doubling: true, Dfen: "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1"})
		playQuietly(white, black)
		offer(white, "menu.double")
		black.Press(back)
		black.Choose("menu.resign", "confirm.no")
		black.Expect("offer", "offer.double")
		wait(okGuard)
		black.Choose("offer.accept")
		equal(t, "cube", white.Table().GetCube().GetValue(), 2)

		playQuietly(white)
		offer(black, "menu.double")
		wait(okGuard)
		white.Choose("offer.decline")
		black.Expect("result", "verdict.you_win", "worth 2 points")
	})
}

func TestARematchSwapsColoursAndTakesTheSpectatorsAlong(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := quickMatch(t, s.TV(), s.TV())
		viewer, first := s.TV(), white.Table().GetGame()
		viewer.Watch(first)
		playQuietly(white, black)
		resign(white)
		wait(okGuard)
		white.Choose("result.rematch")
		s.Restart()
		wait(okGuard)
		black.Choose("offer.accept")

		second := white.Table().GetGame()
		equal(t, "a new game", second != first, true)
		equal(t, "the opponent's game", black.Table().GetGame(), second)
		equal(t, "the spectator's game", viewer.Table().GetGame(), second)
		equal(t, "White now plays", white.View().GetSeats()[0], blackSide)
		equal(t, "rated", white.Table().GetRated(), false)
	})
}

func TestADeclinedRematchCannotBeAskedForAgain(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		resign(white)
		wait(okGuard)
		white.Choose("result.rematch")
		black.Press(back)
		white.Choose("result.rematch")
		white.Expect("result", "result.rematch.declined")
		black.Expect("result")
	})
}

func TestARematchWaitsForRoomOnAFullServer(t *testing.T) {
	servertest.RunLimited(t, node.Limits{Rooms: 2}, func(_ *testing.T, s *server) {
		player, other := s.TV(), s.TV()
		other.Choose("home.hot_seat")
		other.SwitchOff()
		player.Choose("home.bot", "bot.easy")
		resign(player)
		wait(okGuard)
		player.Choose("result.rematch")
		player.Expect("result", "refusal.server_full")
		wait(time.Minute + 2*time.Second) // the other room leaves memory
		player.Expect("board")
	})
}

func TestARematchCountsAsANewGame(t *testing.T) {
	servertest.RunLimited(t, node.Limits{GamesPerMinute: 1}, func(t *testing.T, s *server) {
		player := s.TV()
		player.Choose("home.bot", "bot.easy")
		resign(player)
		wait(okGuard)
		player.Focus("result.rematch")
		equal(t, "too soon", player.Try(ok), pb.Reason_REASON_TOO_FAST)
		player.Expect("result", "refusal.games")
		wait(time.Minute)
		player.Choose("result.rematch")
		player.Expect("board")
	})
}
