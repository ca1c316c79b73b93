package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// late returns a press that was made while view was showing.
func late(view *pb.View, button pb.Button) *pb.Input {
	input := key(button, pb.KeyPhase_KEY_PHASE_PRESS)
	input.Screen, input.Revision = view.GetScreen().GetId(), view.GetFocus().GetRevision()
	return input
}

func TestTypingAheadWorksUntilTheMeaningChanges(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		black.Press(back)
		board, menu := white.View(), black.View()
		for _, button := range []pb.Button{left, ok, ok} {
			equal(t, "a key typed ahead", white.Send(late(board, button)), accepted)
		}
		equal(t, "OK from before the action", white.Send(late(board, ok)), stale)
		equal(t, "an arrow from before the action", white.Send(late(board, left)), stale)
		equal(t, "actions", white.Table().GetActionCount(), 1)

		equal(t, "a menu key after the opponent's play", black.Send(late(menu, ok)), accepted)
		equal(t, "a key for the closed menu", black.Send(late(menu, ok)), stale)
	})
}

func TestOKFiresOnceOnRelease(t *testing.T) {
	run(t, func(_ *testing.T, s *server) {
		device := s.TV()
		device.Send(key(ok, released))
		device.Send(key(ok, pressed))
		device.Send(key(ok, repeated))
		device.Expect("home")
		device.Send(key(ok, released))
		device.Send(key(ok, released))
		device.Expect("quick")
	})
}

func TestAScreenChangeCancelsAHeldOK(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		black.Send(key(ok, pressed))
		resign(white)
		wait(time.Second)
		black.Send(key(ok, repeated))
		black.Send(key(ok, released))
		black.Expect("result")
		black.Press(ok)
		black.Expect("board")
	})
}

func TestAHeldArrowStopsAtTheEndOfAList(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		for range 20 {
			device.Send(key(down, pressed))
		}
		equal(t, "row", int(device.Screen().GetFocusedRow()), len(device.Screen().GetRows())-1)
		device.Send(key(down, released))
		device.Press(down)
		equal(t, "row after a new press", device.Screen().GetFocusedRow(), 0)
	})
}

func TestTheKeypadTakesDigitsAndBackErases(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Choose("home.friend", "friend.join")
		device.Type("90")
		device.Press(pb.Button_BUTTON_DIGIT_4, pb.Button_BUTTON_DIGIT_7, back)
		s.Restart()
		equal(t, "typed", device.Screen().GetTyped().GetText(), "904")
		device.Press(back, back, back, back)
		device.Expect("friend")
	})
}

func TestClicksChooseRowsAndSquares(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		click := func(point *pb.Point) pb.Reason { return device.Send(&pb.Input{Kind: &pb.Input_Point{Point: point}}) }
		equal(t, "a row out of sight", click(&pb.Point{Target: &pb.Point_Row{Row: 9}}), pb.Reason_REASON_MALFORMED)
		click(&pb.Point{Target: &pb.Point_Row{Row: 2}})
		device.Expect("bots")
		device.Create(&pb.Create{Mode: hotSeat, Dfen: threePawns})
		click(&pb.Point{Target: &pb.Point_Square{Square: "h2"}})
		click(&pb.Point{Target: &pb.Point_Square{Square: "h4"}})
		equal(t, "action", device.Table().GetLastActions()[0].GetName(), "h2h4")
	})
}
