package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func TestAWholeGameAgainstABot(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		player := s.TV()
		player.Choose("home.bot", "setting.play_as", "bot.easy")
		equal(t, "side", player.View().GetSeats()[0], blackSide)
		for player.Table().GetResult() == nil {
			switch {
			case player.Shows("prompt.wait"):
				wait(600 * time.Millisecond)
			case player.Table().GetPhase() == pb.Phase_PHASE_MOVE:
				player.PlayTurn()
			default:
				wait(okGuard)
				player.Press(ok)
			}
		}
		player.Press(back)
		player.Choose("home.more", "more.history")
		player.Expect("history", "Easy bot")
	})
}

func TestABotFinishesItsTurnAfterARestart(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		player := s.TV()
		player.Create(&pb.Create{Mode: againstBot, Bot: "hard", Side: blackSide, Dfen: threePawns})
		wait(600 * time.Millisecond)
		equal(t, "actions", player.Table().GetActionCount(), 1)
		s.Restart()
		wait(600 * time.Millisecond)
		equal(t, "actions", player.Table().GetActionCount(), 2)
		wait(600 * time.Millisecond)
		player.Expect("board", "status.your_roll")
	})
}

func TestTwoOnOneRemote(t *testing.T) {
	for _, turnBoard := range []bool{false, true} {
		run(t, func(t *testing.T, s *server) {
			sofa := s.TV()
			sofa.Configure(&pb.Configure{TurnBoard: &turnBoard})
			sofa.Create(&pb.Create{Mode: hotSeat, Dfen: threePawns})
			sofa.Move("e2e4", "d2d4", "a2a3")
			wait(time.Minute)
			sofa.Expect("board", "OK: over to Black")
			sofa.Press(ok)
			equal(t, "the dice are", sofa.Table().GetDiceSide(), blackSide)
			equal(t, "flipped", sofa.View().GetFlipped(), turnBoard)

			sofa.Press(back)
			sofa.Choose("menu.draw")
			wait(okGuard)
			sofa.Choose("offer.accept")
			sofa.Expect("result", "verdict.draw")
		})
	}
}

func TestASavedGameWaitsOnTheHomeScreen(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		sofa := s.TV()
		sofa.Choose("home.hot_seat")
		sofa.Press(ok, back)
		position := sofa.Table().GetPosition()
		sofa.Choose("menu.leave")

		wait(time.Minute)
		equal(t, "rooms in memory", len(s.Node.Rooms.Scenes()), 0)
		sofa.SwitchOff()
		s.Restart()
		sofa = switchOn(s, sofa)
		sofa.Expect("home", "home.resume")
		sofa.Press(ok)
		equal(t, "position", sofa.Table().GetPosition(), position)
	})
}

func TestAnExpiredGameLeavesTheHomeScreenQuietly(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		sofa := s.TV()
		sofa.Choose("home.hot_seat")
		sofa.SwitchOff()
		s.Crash()
		wait(91 * 24 * time.Hour)
		s.Restart()
		sofa = switchOn(s, sofa)
		equal(t, "the game can be resumed", sofa.Shows("home.resume"), false)
		equal(t, "notice", sofa.Screen().GetNotice(), nil)
	})
}

func TestAutoRollAndAutoPlayWaitForTheirPlayer(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		blur := func(player *tv, blurred bool) { player.Send(&pb.Input{Kind: &pb.Input_Blurred{Blurred: blurred}}) }
		white, black := friends(t, s, &pb.Create{Dfen: "4k3/8/8/8/8/P7/8/4K3 w - - 0 1 PNN"})
		wait(5 * time.Second)
		equal(t, "actions by default", white.Table().GetActionCount(), 0)

		blur(white, true)
		white.Configure(&pb.Configure{AutoPlay: new(true)})
		wait(5 * time.Second)
		equal(t, "actions in the background", white.Table().GetActionCount(), 0)
		blur(white, false)
		wait(5 * time.Second)
		black.Expect("board", "status.your_roll")

		blur(black, true)
		black.Configure(&pb.Configure{AutoRoll: new(true)})
		wait(5 * time.Second)
		equal(t, "rolls in the background", black.Table().GetTurn(), 1)
		blur(black, false)
		wait(600 * time.Millisecond)
		equal(t, "rolls", black.Table().GetTurn(), 2)
	})
}

func TestTheTutorialToItsEnd(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		pupil := s.TV()
		pupil.Choose("home.hot_seat")
		saved := pupil.Table().GetGame()
		pupil.Press(back)
		pupil.Choose("menu.leave", "home.explore", "more.tutorial", "tutorial.move")
		for _, step := range []struct {
			lesson  string
			actions []string
			verdict string
		}{
			{"move", []string{"e2e4", "d2d4", "g1f3"}, "lesson.move.moral"},
			{"most", []string{"e2e4", "f1c4", "d1h5"}, "lesson.most.moral"},
			{"twice", []string{"b1a3", "a3b5"}, "lesson.missed"},
			{"twice", []string{"b1c3", "c3d5"}, "lesson.twice.moral"},
			{"castle", []string{"e1g1"}, "lesson.castle.moral"},
			{"promote", []string{"b7b8r", "b8b1"}, "lesson.promote.moral"},
			{"win", []string{"e2d3", "e1e8"}, "lesson.win.moral"},
		} {
			if step.lesson == "most" {
				playTheWholeTurn(pupil)
			}
			pupil.Expect("board", "lesson."+step.lesson+".task")
			pupil.Move(step.actions...)
			s.Restart()
			pupil.Expect("board", step.verdict)
			pupil.Press(ok)
		}
		pupil.Expect("bots")
		pupil.Press(ok, ok) // still pressing, into the question about the saved game
		pupil.Expect("bots")
		pupil.Press(back)
		pupil.Choose("home.more", "more.history")
		pupil.Expect("history", "history.none")
		pupil.Press(back, back)
		pupil.Choose("home.resume")
		equal(t, "the saved game", pupil.Table().GetGame(), saved)
	})
}

func playTheWholeTurn(pupil *tv) {
	pupil.Expect("board", "lesson.roll", "prompt.roll")
	pupil.Press(ok)
	pupil.Expect("board", "lesson.turn.task")
	for pupil.Table().GetPhase() == pb.Phase_PHASE_MOVE {
		pupil.Press(ok)
	}
	if pupil.Table().GetResult() == nil {
		pupil.Expect("board", "lesson.hand_over", "prompt.handoff")
		pupil.Press(ok)
	}
	wait(10 * time.Second)
	pupil.Expect("board", "lesson.turn.moral")
	pupil.Press(ok)
}

func TestTheTutorialKeepsItsPlaceAndOffersEveryLesson(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		pupil := s.TV()
		pupil.Choose("home.explore", "more.tutorial", "tutorial.move")
		pupil.Move("e2e4", "d2d4", "g1f3")
		pupil = switchOn(s, pupil)
		pupil.Choose("home.explore", "more.tutorial")
		equal(t, "the first lesson", pupil.Row("tutorial.move").GetValue().GetText(), "Done")
		equal(t, "the focus", pupil.Screen().GetFocusedRow(), 1)
		pupil.Choose("tutorial.castle")
		pupil.Expect("board", "lesson.castle", "5/7 · Castling")
	})
}

func TestTheGuideIsReadWithOKAlone(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		reader := s.TV()
		reader.Choose("home.explore", "more.rules")
		reader.Press(left, right, left)
		for page := range reader.Screen().GetPage().GetCount() {
			equal(t, "page", reader.Screen().GetPage().GetNumber(), page+1)
			equal(t, "it has text", len(reader.Screen().GetBody()) > 0, true)
			reader.Press(ok)
		}
		reader.Expect("explore")
	})
}
