package autoplay

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

// playOut fails if a key is refused or the game does not end.
func playOut(t *testing.T, tvs ...*servertest.TV) {
	t.Helper()
	for range 50_000 {
		if tvs[0].Table().GetResult() != nil {
			return
		}
		idle := true
		for _, tv := range tvs {
			if key, ok := Next(tv.View()); ok {
				tv.Press(key)
				idle = false
			}
		}
		if idle || tvs[0].Table().GetPhase() == pb.Phase_PHASE_BLOCKED {
			servertest.Wait(time.Second)
		}
	}
	t.Fatalf("the game is stuck at %v", tvs[0].View())
}

func TestEveryModeIsPlayedToItsEnd(t *testing.T) {
	for name, game := range map[string]*pb.Create{
		"online":    {Mode: pb.Mode_MODE_ONLINE, Doubling: true},
		"bot":       {Mode: pb.Mode_MODE_BOT, Bot: "easy"},
		"hot seat":  {Mode: pb.Mode_MODE_HOT_SEAT},
		"promotion": {Mode: pb.Mode_MODE_HOT_SEAT, Dfen: "7k/P7/8/8/8/8/8/K7 w - - 0 1 PPP"},
	} {
		t.Run(name, func(t *testing.T) {
			servertest.Run(t, func(t *testing.T, s *servertest.Server) {
				tvs := []*servertest.TV{s.TV()}
				if reason := tvs[0].Create(game); reason != servertest.Accepted {
					t.Fatal(reason)
				}
				if game.GetMode() == pb.Mode_MODE_ONLINE {
					tvs = append(tvs, s.TV())
					tvs[1].Join(tvs[0].Table().GetCode())
				}
				playOut(t, tvs...)
				if ending := tvs[0].Table().GetResult().GetEnding(); ending != pb.Ending_ENDING_KING_CAPTURED && ending != pb.Ending_ENDING_NO_PROGRESS {
					t.Errorf("the game ended with %v", ending)
				}
			})
		})
	}
}

func TestMenusAndOthersGamesAreLeftAlone(t *testing.T) {
	servertest.Run(t, func(t *testing.T, s *servertest.Server) {
		atHome, inMenu, spectator := s.TV(), s.TV(), s.TV()
		inMenu.Create(&pb.Create{Mode: pb.Mode_MODE_HOT_SEAT})
		inMenu.Press(servertest.Menu)
		spectator.Watch(inMenu.Table().GetGame())
		for _, view := range []*pb.View{nil, atHome.View(), inMenu.View(), spectator.View()} {
			if key, ok := Next(view); ok {
				t.Errorf("%v on %v", key, view.GetScreen())
			}
		}
	})
}
