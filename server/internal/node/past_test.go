package node_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// loneRooks has only pieces that can always spare a king, whatever the dice.
const loneRooks = "r3k3/8/8/8/8/8/8/4K2R w - - 0 1"

func boardOf(device *tv) string { return strings.Join(device.Table().GetBoard().GetRows(), "/") }

func sentVerdict(t *testing.T, device *tv) bool {
	t.Helper()
	return sentOutlook(t, device) || slices.ContainsFunc(framesOf(t, device), func(frame *pb.ServerMessage) bool {
		return frame.GetView().GetScreen().GetPlot() != nil
	})
}

func TestASpectatorStepsBackWhileTheGameGoesOn(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := friendsOn(t, a, b, &pb.Create{Dfen: loneRooks})
		spectator := watching(b, white.Table().GetGame())
		boards := []string{boardOf(white)}
		for turn := range 18 {
			playQuietly([]*tv{white, black}[turn%2])
			boards = append(boards, boardOf(white))
		}
		wait(time.Second)
		for turn := 17; turn >= 14; turn-- {
			spectator.Press(left)
			equal(t, "turn", spectator.Table().GetTurn(), uint32(turn))
			equal(t, "board", boardOf(spectator), boards[turn])
			equal(t, "the marked point", spectator.Screen().GetPlot().GetMarked(), uint32(turn))
		}
		playQuietly(white)
		spectator.Expect("board", "Turn 14 of 19")
		spectator.Drop()
		spectator.ResumeOn(c)
		equal(t, "after a reconnection", boardOf(spectator), boards[14])
		spectator.Press(right)
		equal(t, "a turn later", boardOf(spectator), boards[15])
		spectator.Press(up, left)
		equal(t, "the start", boardOf(spectator), boards[0])
		spectator.Press(back)
		equal(t, "the present", boardOf(spectator), boardOf(white))

		spectator.Press(back)
		spectator.Choose("menu.look_back")
		spectator.Expect("board", "Turn 18 of 19")
		resign(black)
		spectator.Expect("result")
		equal(t, "the result's board", spectator.Table().GetPhase(), pb.Phase_PHASE_OVER)
		equal(t, "a player's plot", sentVerdict(t, white), false)
	})
}

func TestSteppingThroughAFairyGameStopsAtTheDelay(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Variant: "menagerie", Dfen: lionsMeal, BroadcastDelaySeconds: 10})
		spectator, start := watching(s, white.Table().GetGame()), boardOf(white)
		white.Move("a2a3")
		first := boardOf(white)
		black.Move("a7a6")
		aired := boardOf(white)
		wait(10 * time.Second)
		white.Move("a3a4")

		equal(t, "a plot in the guide's place", spectator.Screen().GetPlot(), nil)
		spectator.Press(up)
		equal(t, "points", len(spectator.Screen().GetPlot().GetValues()), 3)
		for _, want := range []string{start, first, aired, aired, aired} {
			equal(t, "board", boardOf(spectator), want)
			spectator.Press(right)
		}
		sawNothingAfter(t, spectator, 2)
	})
}

func TestThePlotIsTheSameForALateSpectatorAndAfterAReload(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: loneRooks})
		spectator := watching(s, white.Table().GetGame())
		wait(time.Second)
		playInFull(white, black)
		live := spectator.Screen().GetPlot().GetValues()
		equal(t, "points", len(live), 7)
		equal(t, "the last point", live[6], int32(spectator.Table().GetWhiteChance()+5)/10)

		s.Restart()
		late := watching(s, white.Table().GetGame())
		wait(2 * time.Second)
		if got := late.Screen().GetPlot().GetValues(); !slices.Equal(got, live) {
			t.Errorf("got %v, want %v", got, live)
		}
	})
}

func TestNobodyIsToldTheVerdictOnACompetitiveGameUntilItEnds(t *testing.T) {
	for name, start := range map[string]func(t *testing.T, a, b *server) (white, black *tv){
		"rated": func(t *testing.T, a, b *server) (white, black *tv) { return quickMatch(t, a.TV(), b.TV()) },
		"tournament": func(t *testing.T, a, b *server) (white, black *tv) {
			white, black = a.TV(), b.TV()
			match := lobby.Arrangement{Seed: "round 1", Setup: &stored.Setup{Mode: online, Tournament: "cup"}, White: idOf(white), Black: idOf(black)}
			equal(t, "arranging", a.Node.Lobby.Arrange(t.Context(), match), nil)
			wait(time.Second)
			for _, player := range []*tv{white, black} {
				player.Choose("home.invite")
			}
			return white, black
		},
	} {
		t.Run(name, func(t *testing.T) {
			runCluster(t, func(t *testing.T, a, b, c *server) {
				white, black := start(t, a, b)
				game := white.Table().GetGame()
				spectators := []*tv{watching(a, game), watching(b, game), watching(c, game)}
				wait(time.Second)
				playQuietly(white, black)
				for _, spectator := range spectators {
					spectator.Expect("board", "watching.held_back")
					spectator.Press(left, left, down)
					equal(t, "a review", spectator.Send(&pb.Input{Kind: &pb.Input_Review{Review: &pb.Review{Game: game}}}), pb.Reason_REASON_ILLEGAL)
					equal(t, "a verdict", sentVerdict(t, spectator), false)
				}
				resign(white)
				wait(okGuard)
				for _, spectator := range spectators {
					spectator.Choose("result.board")
					equal(t, "points after the end", len(spectator.Screen().GetPlot().GetValues()), 3)
				}
			})
		})
	}
}
