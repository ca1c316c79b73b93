package node_test

import (
	"fmt"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const timeGivenBack = "notice.time_given_back"

func aMinuteEach() *pb.Create {
	return &pb.Create{Dfen: threePawns, TimeControl: &pb.TimeControl{InitialSeconds: 60}}
}

// expectGivenBack checks that White has what was left, at most slack more, and that both players are told.
func expectGivenBack(t *testing.T, white, black *tv, left, slack time.Duration) {
	t.Helper()
	if got := clockOf(white.Table().GetWhite()); got < left || got > left+slack {
		t.Fatalf("White has %v, want %v and at most %v more", got, left, slack)
	}
	equal(t, "Black's clock", clockOf(white.Table().GetBlack()), time.Minute)
	white.Expect("board", timeGivenBack)
	black.Expect("board", timeGivenBack)
}

// eachStop runs a test for SIGTERM and for a kill, at moments between two saves of the clock.
func eachStop(t *testing.T, test func(t *testing.T, stop func(*server), thought, slack time.Duration)) {
	for thought := 8 * time.Second; thought < 13*time.Second; thought += 990 * time.Millisecond {
		t.Run(fmt.Sprint("stopped after ", thought), func(t *testing.T) { test(t, (*server).Stop, thought, time.Second) })
		t.Run(fmt.Sprint("killed after ", thought), func(t *testing.T) { test(t, (*server).Crash, thought, 5*time.Second) })
	}
}

func TestARestartGivesBackOnlyTheOutage(t *testing.T) {
	eachStop(t, func(t *testing.T, stop func(*server), thought, slack time.Duration) {
		run(t, func(t *testing.T, s *server) {
			white, black := friends(t, s, aMinuteEach())
			equal(t, "a notice with no outage", white.Shows(timeGivenBack), false)
			for range 2 { // the second restart must keep what the first charged
				left := clockOf(white.Table().GetWhite()) - thought
				wait(thought)
				stop(s)
				wait(time.Minute)
				s.Restart()
				white.Resume()
				black.Resume()
				expectGivenBack(t, white, black, left, slack)
			}
			white.Move("e2e4", "d2d4", "c2c4")
			equal(t, "a notice in the next turn", white.Shows(timeGivenBack) || black.Shows(timeGivenBack), false)
		})
	})
}

func TestAnotherNodeGivesBackOnlyTheOutage(t *testing.T) {
	eachStop(t, func(t *testing.T, stop func(*server), thought, slack time.Duration) {
		runCluster(t, func(t *testing.T, a, b, c *server) {
			white, black := friendsOn(t, a, b, aMinuteEach())
			wait(thought)
			stop(a)
			wait(5 * time.Second)
			black.Resume()
			white.ResumeOn(c)
			expectGivenBack(t, white, black, time.Minute-thought, slack)
		})
	})
}

func TestTheDeathOfTheMoversNodeGivesBackOnlyTheOutage(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		game := aMinuteEach()
		game.Side = blackSide
		black, white := friendsOn(t, a, b, game)
		wait(20 * time.Second)
		b.Crash()
		wait(10 * time.Second)
		white.ResumeOn(c)
		expectGivenBack(t, white, black, 40*time.Second, 5*time.Second)
	})
}

func TestAnOutageOfTheStoreGivesBackOnlyItself(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, aMinuteEach())
		wait(20 * time.Second)
		s.Store.SetDown(true)
		wait(time.Minute)
		s.Store.SetDown(false)
		wait(2 * time.Second)
		expectGivenBack(t, white, black, 40*time.Second, 5*time.Second)
	})
}

func TestASlowShutdownIsNobodysTime(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, aMinuteEach())
		wait(8 * time.Second)
		s.Node.Drain(t.Context())
		wait(10 * time.Second) // for other sockets to close
		s.Restart()
		expectGivenBack(t, white, black, 52*time.Second, 0)
	})
}

func TestThinkingThatAMoveRecordedIsNotChargedAgain(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, aMinuteEach())
		wait(10 * time.Second)
		white.Move("e2e4")
		s.Restart()
		expectGivenBack(t, white, black, 50*time.Second, 0)
	})
}

func TestARestartWithNoClockRunningTellsOfNoTime(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		s.Restart()
		equal(t, "the notice", white.Shows(timeGivenBack), false)
	})
}
