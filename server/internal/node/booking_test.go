package node_test

import (
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

const seatTaken = pb.Reason_REASON_ROOM_FULL

// booked is a match that the operator has arranged, and its codes.
type booked struct{ id, white, black, watch string }

func arrange(t *testing.T, s *server, a lobby.Arrangement) booked {
	t.Helper()
	a.Seed, a.Setup = a.Seed+"secret", &stored.Setup{Mode: online}
	equal(t, "arranging", s.Node.Lobby.Arrange(t.Context(), a), nil)
	wait(0)
	game := standingOf(t, s, a.Game())
	return booked{game.ID, game.Booking.GetWhite().GetCode(), game.Booking.GetBlack().GetCode(), game.WatchCode}
}

func standingOf(t *testing.T, s *server, id string) archive.Standing {
	t.Helper()
	game, err := archive.Look(t.Context(), s.Store, nil, id)
	equal(t, "looking", err, nil)
	return game
}

func TestASeatsCodeGivesThatSeatToOnePlayerThroughAKill(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		match := arrange(t, a, lobby.Arrangement{})
		white, black, stranger := c.TV(), b.TV(), b.TV()
		black.Choose("home.friend", "friend.join")
		equal(t, "typing the code", black.Type(match.black), accepted)
		black.Expect("board", "status.waiting", "board.arranged")
		equal(t, "the first comer's seat", black.View().GetSeats()[0], blackSide)
		equal(t, "both seats", black.Join(match.white), pb.Reason_REASON_ALREADY_PLAYING)

		a.Crash()
		wait(5 * time.Second)
		black.Resume()
		equal(t, "a used code", stranger.Join(match.black), seatTaken)
		stranger.Expect("home", "refusal.anothers_seat")
		equal(t, "the spectators' code", stranger.Join(match.watch), seatTaken)
		equal(t, "watching", stranger.Watch(match.watch), accepted)
		equal(t, "the other code", white.Join(match.white), accepted)
		playQuietly(white, black)
		equal(t, "the code again, in play", black.Join(match.black), accepted)
		black.SwitchOff()
		black = switchOn(c, black)
		equal(t, "the code again, after a restart", black.Join(match.black), accepted)
		equal(t, "the seat after a restart", black.View().GetSeats()[0], blackSide)
		for _, viewer := range []*tv{white, black, stranger} {
			for _, frame := range viewer.Frames() {
				equal(t, "a frame has the code of a seat", strings.Contains(string(frame), match.white), false)
			}
		}

		equal(t, "aborting", c.Node.Abort(t.Context(), match.id), nil)
		wait(0)
		equal(t, "the ending is explained", white.Shows("The game was called off"), true)
		equal(t, "the code afterwards", b.TV().Join(match.black), noGame)
	})
}

func TestNamedPlayersAreInvitedWithoutLeavingTheirGames(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		busy, rival := friendsOn(t, b, b, &pb.Create{})
		away := c.TV()
		away.SwitchOff()
		match := arrange(t, a, lobby.Arrangement{White: idOf(away), Black: idOf(busy)})
		busy.Expect("board", "A match has been arranged for you. It waits in the menu.")
		equal(t, "the game in play", busy.Table().GetGame(), rival.Table().GetGame())
		equal(t, "a stranger with the code", a.TV().Join(match.white), seatTaken)

		away = switchOn(c, away)
		equal(t, "the opponent's code", away.Join(match.black), pb.Reason_REASON_ALREADY_PLAYING)
		away.Choose("home.invite")
		equal(t, "the seat", away.View().GetSeats()[0], whiteSide)
		resign(busy)
		busy.Press(back)
		busy.Choose("home.invite")
		away.Expect("board", "status.your_roll")
		equal(t, "the match", busy.Table().GetGame(), match.id)
	})
}

func TestANamedPlayerKeepsSeveralMatchesAndCanDeclineOne(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		named, guest := s.TV(), s.TV()
		first := arrange(t, s, lobby.Arrangement{Seed: "first", Black: idOf(named)})
		wait(time.Second)
		second := arrange(t, s, lobby.Arrangement{Seed: "second", White: idOf(named)})
		guest.Join(second.black)
		named.Choose("invitations.open", "invitations.decline")
		equal(t, "the opponent is told", guest.Shows("The match was declined."), true)
		equal(t, "aborting the other", s.Node.Abort(t.Context(), first.id), nil)
		wait(0)
		equal(t, "the player is told", named.Shows("The match that was arranged for you is off."), true)
	})
}

func TestAMatchThatNobodyJoinsExpiresThoughItsNodeDies(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		named := s.TV()
		match := arrange(t, s, lobby.Arrangement{White: idOf(named)})
		wait(5 * time.Minute)
		s.Restart()
		wait(stage.OpenSeatPatience - 6*time.Minute)
		named.Expect("home", "home.invite")
		wait(time.Minute)
		equal(t, "the ending", standingOf(t, s, match.id).Termination, "aborted")
		equal(t, "the invitation still shows", named.Shows("home.invite"), false)
		equal(t, "its code", s.TV().Join(match.black), noGame)
		_, err := archive.Load(t.Context(), s.Store, nil, match.id)
		equal(t, "its record", err, nil)
	})
}

func TestArrangingAgainAfterALostAnswerMakesNoSecondMatch(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		match := arrange(t, a, lobby.Arrangement{})
		a.Crash()
		equal(t, "at once", arrange(t, b, lobby.Arrangement{}), match)
		wait(5 * time.Second)
		equal(t, "joining", b.TV().Join(match.white), accepted)
	})
}

func TestAFullNodeKeepsNoCodesOfAMatchThatItRefuses(t *testing.T) {
	servertest.RunLimited(t, node.Limits{Rooms: 1}, func(t *testing.T, s *server) {
		arrange(t, s, lobby.Arrangement{})
		equal(t, "refused", s.Node.Lobby.Arrange(t.Context(), lobby.Arrangement{Seed: "another", Setup: &stored.Setup{Mode: online}}) != nil, true)
		codes := 0
		equal(t, "listing", s.Store.Dump(t.Context(), func(item store.Item) error {
			if strings.HasPrefix(item.Name, "code/") {
				codes++
			}
			return nil
		}), nil)
		equal(t, "codes", codes, 3)
	})
}

func TestTheOperatorAbortsAGameWithAFullAudience(t *testing.T) {
	servertest.RunLimited(t, node.Limits{SpectatorsPerRoom: 1}, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{})
		s.TV().Watch(white.Table().GetGame())
		equal(t, "aborting", s.Node.Abort(t.Context(), white.Table().GetGame()), nil)
	})
}

func TestAGameThatTheOperatorEndsInItsFirstTurnWasCalledOff(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: "4k3/8/8/8/8/8/8/4K2R w - - 0 1 RRR"})
		equal(t, "aborting", s.Node.Abort(t.Context(), white.Table().GetGame()), nil)
		wait(0)
		for _, viewer := range []*tv{white, black} {
			viewer.Expect("result", "The game was called off")
		}
	})
}
