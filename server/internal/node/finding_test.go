package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// rated returns a new device with a rating.
func rated(t *testing.T, s *server, rating float64) *tv {
	t.Helper()
	device := s.TV()
	_, err := player.NewBook(s.Store, nil).Update(t.Context(), player.DeviceID(device.Token()), func(p *stored.Profile) { p.Rating.Value = rating })
	equal(t, "setting a rating", err, nil)
	return switchOn(s, device)
}

func TestQuickMatchInTwoPresses(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		a, b, blitz := s.TV(), s.TV(), s.TV()
		blitz.Choose("home.quick", "quick.3+2")
		a.Press(ok, ok)
		b.Press(ok, ok)
		wait(time.Second)
		a.Expect("board")
		equal(t, "game", a.Table().GetGame(), b.Table().GetGame())
		equal(t, "rated", a.Table().GetRated(), true)
		equal(t, "clock", clockOf(a.Table().GetWhite()), 5*time.Minute)
		blitz.Expect("seeking")

		wait(45 * time.Second)
		a.Expect("result", "verdict.aborted")
		a.Press(back)
		a.Choose("home.more", "more.history")
		a.Expect("history", "history.none")
	})
}

func TestQuickMatchPrefersNearRatingsAndWidens(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		weak, strong, middling, master := rated(t, s, 1400), rated(t, s, 1600), rated(t, s, 1520), rated(t, s, 2050)
		for _, device := range []*tv{weak, strong, middling, master} {
			device.Press(ok, ok)
		}
		wait(9 * time.Second)
		strong.Expect("board")
		equal(t, "the nearest", middling.Table().GetGame(), strong.Table().GetGame())
		weak.Expect("seeking")
		wait(2 * time.Second) // 650 points are 150 and ten seconds
		weak.Expect("board")
		equal(t, "the rest", master.Table().GetGame(), weak.Table().GetGame())
	})
}

func TestABotIsOfferedWhenNobodyComes(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		alone := s.TV()
		alone.Press(ok, ok)
		wait(14 * time.Second)
		equal(t, "offered early", alone.Shows("seeking.bot"), false)
		wait(time.Second)
		alone.Choose("seeking.bot")
		equal(t, "mode", alone.Table().GetMode(), againstBot)

		later := s.TV()
		later.Press(ok, ok)
		later.Expect("proposal")
	})
}

func TestASearchSurvivesARestart(t *testing.T) {
	run(t, func(_ *testing.T, s *server) {
		early := s.TV()
		early.Press(ok, ok)
		s.Restart()
		s.TV().Press(ok, ok)
		wait(time.Second)
		early.Expect("board")
	})
}

// The earlier device is on a node that the word of the pairing does not reach.
func TestAPairingThatOneSideHasYetToSee(t *testing.T) {
	pair := func(t *testing.T, a, b *server) (early, later *tv) {
		b.TV().Choose("home.quick", "quick.3+2") // so that b does the pairing
		early, later = a.TV(), b.TV()
		early.Press(ok, ok)
		lose(t, a, "where/")
		later.Press(ok, ok)
		early.Expect("seeking")
		later.Expect("board")
		return early, later
	}
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		early, later := pair(t, a, b)
		early.Press(back)
		later.Expect("result", "verdict.aborted")
	})
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		early, later := pair(t, a, b)
		early.Resume()
		equal(t, "game after a reconnection", early.Table().GetGame(), later.Table().GetGame())
	})
}

func TestARecentOpponentIsInvitedWithoutACode(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		host, guest := s.TV(), s.TV()
		host.Configure(&pb.Configure{Name: new("Host")})
		ratedWin(t, host, guest)
		invite := func() { host.Choose("home.friend", "friend.recent", "recent.opponent", "new_game.start") }

		invite()
		guest.Expect("home", "Play Host")
		equal(t, "the focus stays on its row", guest.Screen().GetFocusedRow(), 1)
		host.Press(back)
		host.Choose("menu.leave")
		equal(t, "a cancelled invitation is shown", guest.Shows("home.invite"), false)

		invite()
		guest.Expect("home", "Play Host")
		equal(t, "a stranger joins", s.TV().Join(host.Screen().GetInvitation().GetCode()), accepted)
		equal(t, "an invitation to a taken seat is shown", guest.Shows("home.invite"), false)
		resign(host)
		host.Press(back)

		invite()
		s.Restart()
		guest.Choose("home.invite")
		host.Expect("board", "status.your_roll")
		equal(t, "game", guest.Table().GetGame(), host.Table().GetGame())
	})
}

func TestADeviceGoesStraightBackToItsOnlineGame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		white.Move("e2e4")
		white.SwitchOff()
		black.SwitchOff()
		wait(time.Minute)
		equal(t, "rooms in memory", len(s.Node.Rooms.Scenes()), 0)
		white = switchOn(s, white)
		white.Expect("board", "status.your_move")
		equal(t, "actions", white.Table().GetActionCount(), 1)
	})
}
