package node_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/room/trainer/puzzles"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/backup"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// missAKing finishes a game in which White could have played e1e8 and won, and goes home.
func missAKing(device *tv) (game string) {
	device.Create(&pb.Create{Mode: hotSeat, Dfen: "rn1qk2r/ppp2ppp/8/8/8/8/PPP5/1K2R3 w - - 0 1 RBB"})
	device.Move("e1d1")
	game = device.Table().GetGame()
	resign(device)
	device.Press(back)
	return game
}

func openPractice(device *tv) {
	device.Choose("home.more", "more.trainer", "trainer.practice")
	wait(playedOut)
}

func solveWith(device *tv, actions ...string) {
	device.Move(actions...)
	stepTo(device, ok)
}

func TestAWorseTurnIsExplainedAndTheBestIsPlayedForAll(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		viewer, fan := reviewer(t, a, studied), b.TV()
		equal(t, "watch", fan.Watch(viewer.Table().GetCode()), accepted)
		wait(playedOut)
		jumpTo(viewer, 2)
		viewer.Press(ok)
		viewer.Move("e7d7")
		for _, device := range []*tv{viewer, fan} {
			equal(t, "the best turn is sent before the guess", bytes.Contains(bytes.Join(device.Frames(), nil), []byte("e7e8")), false)
		}
		stepTo(viewer, ok)
		actual := viewer.Table().GetPosition()
		fan.Expect("board", "Your guess misses a capture of the king.")
		stepTo(viewer, ok)
		for _, device := range []*tv{viewer, fan} {
			device.Expect("board", "review.showing_best", "The turn played misses a capture of the king.")
			equal(t, "the last rank", device.Table().GetBoard().GetRows()[0], "r.bqRbnr")
		}
		viewer.Press(back)
		equal(t, "the position", fan.Table().GetPosition(), actual)

		viewer.Press(ok)
		a.Restart()
		wait(playedOut)
		viewer.Expect("board", "prompt.review", "e7e8 · 100%")
		stepTo(viewer, ok, ok)
		equal(t, "the next turn", viewer.Table().GetTurn(), 9)
	})
}

func TestAReviewMarksAllOfATurn(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		marked := func() (names []string) {
			for _, action := range viewer.Table().GetLastActions() {
				names = append(names, action.GetName())
			}
			return names
		}
		wait(playedOut)
		jumpTo(viewer, 0)
		viewer.Press(ok)
		viewer.Move("a2a3", "h2h4", "h1h3")
		equal(t, "the guess", strings.Join(marked(), " "), "a2a3 h2h4 h1h3")
		stepTo(viewer, ok)
		equal(t, "the real turn", strings.Join(marked(), " "), "h2h4 h1h3 a2a3")
		stepTo(viewer, ok)
		viewer.Expect("board", "review.showing_best")
		best, _, _ := strings.Cut(viewer.Row("review.best").GetValue().GetText(), " · ")
		equal(t, "the best turn", strings.Join(marked(), " "), best)
	})
}

func TestLuckAndSkillAddUpAndTheirPlotLeadsToATurn(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		offer(viewer, "menu.luck")
		viewer.Expect("luck", "worst.waiting")
		wait(playedOut)
		var start, end, luck, skill, rest int
		_, err := fmt.Sscan(strings.ReplaceAll(strings.Join(viewer.Screen().GetBody()[1].GetArgs()[1:], " "), "−", "-"), &start, &end, &luck, &skill, &rest)
		fine(t, err)
		equal(t, "the winner's chance", [2]int{start + luck + skill + rest, end}, [2]int{100, 100})

		viewer.Choose("luck.chart")
		equal(t, "points", len(viewer.Screen().GetPlot().GetValues()), 10)
		viewer.Press(right)
		equal(t, "the mark", viewer.Screen().GetPlot().GetMarked(), 5)
		for _, tap := range []struct{ at, mark uint32 }{{0, 1}, {7, 7}, {10, 7}} {
			viewer.Send(&pb.Input{Kind: &pb.Input_Point{Point: &pb.Point{Target: &pb.Point_Plot{Plot: tap.at}}}})
			equal(t, "the mark after a tap", viewer.Screen().GetPlot().GetMarked(), tap.mark)
		}
		viewer.Press(ok)
		viewer.Expect("board", "review.decision")
		equal(t, "the turn", viewer.Table().GetTurn(), 7)
	})
}

// The test changes a stored verdict, as no second analysis could arrive at that.
func TestAStoredVerdictHoldsAfterARestartOnAnotherNodeAndInABackup(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		game, first := shelve(t, a, studied), a.TV()
		askToReview(first, game)
		wait(playedOut)
		fine(t, store.Update(t.Context(), a.Store, stored.AnalysisKey(game), time.Hour, func(old []byte) ([]byte, error) {
			analysis := &stored.Analysis{}
			fine(t, proto.Unmarshal(old, analysis))
			equal(t, "turns stored", len(analysis.GetTurns()), 9)
			analysis.Turns[0] = &stored.Appraisal{Turn: 1, Played: 10, Best: 990, BestActions: []string{"a2a4", "a1a3", "b2b3"}}
			return proto.Marshal(analysis)
		}))
		var file bytes.Buffer
		_, err := backup.Write(t.Context(), a.Store, &file)
		fine(t, err)
		restored := &storetest.Memory{}
		_, err = backup.Restore(t.Context(), restored, bytes.NewReader(file.Bytes()), false)
		fine(t, err)

		a.Restart()
		wait(playedOut)
		second, third := b.TV(), servertest.Start(t, restored, node.Limits{}).TV()
		askToReview(second, game)
		askToReview(third, game)
		for _, viewer := range []*tv{first, second, third} {
			stepTo(viewer, right, right)
			viewer.Expect("board", "h2h4 h1h3 a2a3 · 1%", "a2a4 a1a3 b2b3 · 99%")
		}
	})
}

func TestAnAnalysisGoesWithItsGame(t *testing.T) {
	for name, end := range map[string]func(*tv){
		"it expires": func(device *tv) { device.SwitchOff(); wait(time.Hour) },
		"its player is deleted": func(device *tv) {
			device.Choose("home.more", "more.forget", "confirm.yes")
			wait(playedOut)
		},
	} {
		run(t, func(t *testing.T, s *server) {
			s.Finished.Keep, s.Finished.ConfirmedKeep = time.Hour, time.Hour
			s.Restart()
			device := s.TV()
			askToReview(device, missAKing(device))
			wait(playedOut)
			offer(device, "menu.leave")
			equal(t, "analyses", len(valuesUnder(t, s.Store, "analysis/")), 1)
			end(device)
			equal(t, "analyses after "+name, len(valuesUnder(t, s.Store, "analysis/")), 0)
		})
	}
}

func TestDeletingAPlayerDeletesTheAnalysesOfTheirImports(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		importFor(t, s, device, studied)
		device.Choose("home.more", "more.trainer", "watch.game", "review.open")
		wait(8 * time.Second)
		equal(t, "analyses", len(valuesUnder(t, s.Store, "analysis/")), 1)
		offer(device, "menu.leave")
		device.Choose("home.more", "more.forget", "confirm.yes")
		wait(playedOut)
		equal(t, "analyses left", len(valuesUnder(t, s.Store, "analysis/")), 0)
	})
}

func TestMistakesComeBackUntilTheyAreSolved(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		device := a.TV()
		missAKing(device)
		missAKing(device)
		device = switchOn(b, device)
		openPractice(device)
		device.Expect("practice", "2 mistakes to solve")
		device.Choose("practice.start")
		device.Expect("board", "exercise.mistake", "exercise.task")
		device.Move("e1f1")
		equal(t, "the answer is sent before the guess", bytes.Contains(bytes.Join(device.Frames(), nil), []byte("e1e8")), false)
		stepTo(device, ok)
		device.Expect("board", "guess.unsolved", "Your guess misses a capture", "e1d1 · ", "e1e8 · 100%", "next mistake")

		device.Press(ok)
		device.Move("e1e8")
		b.Restart()
		wait(playedOut)
		stepTo(device, ok)
		device.Expect("board", "guess.solved", "next mistake")
		device.Press(ok)
		solveWith(device, "e1e8")
		device.Expect("board", "guess.solved", "finish")
		device.Press(ok)
		device.Expect("practice", "practice.none")
	})
}

func TestOnlyThePlayersOwnTurnsAreTheirMistakes(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: "6bk/5prp/5PpP/4N1P1/8/8/8/K7 w - - 0 1 NNQ"}) // Black has no move on any roll
		white.Move("e5d3", "d3b2")
		playQuietly(black)
		resign(black)
		for device, shows := range map[*tv]string{white: "1 mistake to solve", black: "practice.none"} {
			device.Press(back)
			openPractice(device)
			device.Expect("practice", shows)
		}
	})
}

func TestAMistakeWhoseGameHasExpiredIsDropped(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		s.Finished.Keep, s.Finished.ConfirmedKeep = time.Minute, time.Minute
		s.Restart()
		device := s.TV()
		missAKing(device)
		openPractice(device)
		wait(2 * time.Minute)
		equal(t, "starting", device.Try(ok), noGame)
		device.Expect("practice", "practice.none", "refusal.no_mistake")
	})
}

func TestTheDailyPuzzleIsTheSameOnEveryNodeUntilMidnight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := &storetest.Memory{}, &storetest.Bus{}
		time.Sleep(24*time.Hour - 2*time.Minute) // the bubble starts at midnight
		ann, bob := servertest.StartInCluster(t, shared, bus, node.Limits{}).TV(), servertest.StartInCluster(t, shared, bus, node.Limits{}).TV()
		ann.Choose("home.more", "more.trainer", "trainer.puzzle")
		bob.Choose("home.more", "more.trainer", "trainer.puzzle")
		position := ann.Table().GetPosition()
		equal(t, "the position", bob.Table().GetPosition(), position)
		_, exercise, err := puzzles.Of(stored.Day(time.Now()))
		fine(t, err)
		best := exercise.GetAppraisal().GetBestActions()

		solveWith(ann, best...)
		ann.Expect("board", "guess.solved")
		ann.Press(ok)
		ann.Expect("trainer", "puzzle.solved")

		stepTo(bob, back, right, ok)
		bob.Choose("trainer.puzzle")
		solveWith(bob, best...)
		bob.Press(ok)
		bob.Expect("trainer", "puzzle.missed")

		wait(time.Minute)
		bob.Choose("trainer.puzzle")
		equal(t, "it is yesterday's", bob.Table().GetPosition() == position, false)
	})
}
