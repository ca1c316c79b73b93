package node_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/support/strain"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

// loadable restarts a server, and returns what fills or frees its cores and waits until it has noticed.
func loadable(s *server) (fill func(bool)) {
	var full atomic.Bool
	s.Readings = func() strain.Reading {
		if full.Load() {
			return strain.Reading{CPU: 1, Keys: 20_000}
		}
		return strain.Reading{}
	}
	s.Restart()
	return func(on bool) {
		full.Store(on)
		wait(4 * time.Second)
	}
}

func measured(t *testing.T, metric prometheus.Metric) int {
	value := &dto.Metric{}
	equal(t, "reading a metric", metric.Write(value), nil)
	return int(value.GetGauge().GetValue() + value.GetCounter().GetValue())
}

func TestAStrainedNodeRefusesOnlyNewGames(t *testing.T) {
	servertest.Run(t, func(t *testing.T, s *server) {
		fill, white, black, late := loadable(s), s.TV(), s.TV(), s.TV()
		white.Create(&pb.Create{Mode: online, Dfen: threePawns})
		fill(true)
		equal(t, "the metric", measured(t, s.Node.Metrics.Strained), 1)
		equal(t, "joining", black.Join(white.Table().GetCode()), accepted)
		equal(t, "watching", s.TV().Watch(white.Table().GetGame()), accepted)
		equal(t, "keys among the requests", measured(t, s.Node.Metrics.Keys), 0)
		white.Drop()
		white.Resume()
		wait(5 * time.Second)
		white.Move("a2a3")
		equal(t, "keys were counted", measured(t, s.Node.Metrics.Keys) > 0, true)

		codes := len(valuesUnder(t, s.Store, "code/"))
		late.Focus("home.hot_seat")
		equal(t, "a new game", late.Try(ok), pb.Reason_REASON_SERVER_FULL)
		late.Expect("home", "refusal.server_busy")
		equal(t, "codes", len(valuesUnder(t, s.Store, "code/")), codes)

		fill(false)
		equal(t, "the metric after", measured(t, s.Node.Metrics.Strained), 0)
		late.Choose("home.hot_seat")
		late.Expect("board")
	})
}

func TestARefusedGameDoesNotEndTheOneThatItWouldReplace(t *testing.T) {
	servertest.Run(t, func(t *testing.T, s *server) {
		fill, player := loadable(s), s.TV()
		player.Create(&pb.Create{Mode: hotSeat, Dfen: threePawns})
		fill(true)
		equal(t, "another game", player.Create(&pb.Create{Mode: hotSeat}), pb.Reason_REASON_SERVER_FULL)
		player.Move("a2a3")
	})
}

func TestARematchAndAQuickMatchWaitOutTheStrain(t *testing.T) {
	servertest.Run(t, func(_ *testing.T, s *server) {
		fill, player, a, b := loadable(s), s.TV(), s.TV(), s.TV()
		player.Choose("home.bot", "bot.easy")
		resign(player)
		fill(true)
		player.Choose("result.rematch")
		a.Press(ok, ok)
		b.Press(ok, ok)
		wait(5 * time.Second)
		player.Expect("result", "refusal.server_busy")
		a.Expect("seeking", "refusal.server_busy")
		fill(false)
		wait(2 * time.Second)
		player.Expect("board")
		a.Expect("board")
	})
}

func TestPairedGamesGoToANodeThatIsNotStrained(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		for _, fill := range []func(bool){loadable(a), loadable(b)} {
			fill(true)
		}
		const games = 6
		for range 2 * games {
			a.TV().Press(ok, ok)
		}
		wait(5 * time.Second)
		equal(t, "rooms on the free node", measured(t, c.Node.Metrics.Rooms), games)
	})
}

func TestNothingIsJudgedForSpectatorsUnderStrain(t *testing.T) {
	servertest.Run(t, func(t *testing.T, s *server) {
		fill := loadable(s)
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		fill(true)
		fan := s.TV()
		fan.Watch(white.Table().GetGame())
		wait(time.Second)
		white.Move("a2a3")
		equal(t, "an outlook under strain", sentOutlook(t, fan), false)
		fill(false)
		white.Move("b2b3")
		equal(t, "an outlook after it", sentOutlook(t, fan), true)
	})
}
