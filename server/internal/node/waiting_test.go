package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	botOffer     = 15 * time.Second
	answerWithin = 15 * time.Second
)

// awaitScreen lets the queue work until every TV shows a screen.
func awaitScreen(t *testing.T, name string, tvs ...*tv) {
	t.Helper()
	for _, viewer := range tvs {
		for waited := 0; viewer.Screen().GetName() != name; waited++ {
			if waited == 300 {
				t.Fatalf("no %s: %v", name, viewer.Screen())
			}
			wait(100 * time.Millisecond)
		}
	}
}

func accept(tvs ...*tv) {
	wait(okGuard)
	for _, viewer := range tvs {
		viewer.Choose("proposal.accept")
	}
}

func expectSameGame(t *testing.T, x, y *tv) {
	t.Helper()
	awaitScreen(t, "board", x, y)
	equal(t, "the mode", x.Table().GetMode(), online)
	equal(t, "the game", x.Table().GetGame(), y.Table().GetGame())
}

func TestHomeCountsThePlayersOfEveryNodeAndFallsQuiet(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		idle := a.TV()
		friendsOn(t, b, c, &pb.Create{})
		wait(4 * time.Second)
		idle.Expect("home", "3 online · 1 game in play")
		a.TV().Expect("home", "3 online")

		wait(time.Hour)
		frames := len(idle.Frames())
		for range 60 {
			b.TV()
			wait(10 * time.Second)
		}
		equal(t, "views in ten minutes of arrivals, at most two", len(idle.Frames())-frames <= 2, true)
		wait(5 * time.Minute)
		idle.Expect("home", "64 online")
	})
}

func TestQuickMatchShowsWhoWaitsAndAnyClockMeetsThem(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		ann, bob := a.TV(), b.TV()
		bob.Choose("home.quick")
		ann.Choose("home.quick", "quick.10+10")
		wait(3 * time.Second)
		equal(t, "her clock", bob.Row("quick.10+10").GetValue().GetText(), "1 waiting · 10+10")
		equal(t, "another", bob.Row("quick.5+3").GetValue().GetText(), "5+3")
		bob.Choose("quick.any")
		expectSameGame(t, ann, bob)
		equal(t, "the clock", bob.Table().GetWhite().GetClock().GetLeftMs(), 600_000)
	})
}

func TestTwoAtDifferentClocksAreAskedAndMayDecline(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		ann, bob := a.TV(), b.TV()
		ann.Choose("home.quick", "quick.3+2")
		bob.Choose("home.quick", "quick.10+10")
		awaitScreen(t, "proposal", ann, bob)
		ann.Expect("proposal", "You have 15 seconds to answer.")
		equal(t, "one is told that the clock is not theirs", ann.Shows("not your 3+2") || bob.Shows("not your 10+10"), true)
		accept(ann)
		wait(2 * time.Second)
		ann.Expect("proposal", "proposal.theirs")
		bob.Press(back)
		bob.Expect("proposal", "You have 13 seconds")
		bob.Press(ok)
		bob.Expect("seeking")
		awaitScreen(t, "seeking", ann)
		ann.Expect("seeking", "notice.proposal_gone")

		bob.Press(back)
		bob.Expect("quick")
		eve := c.TV()
		eve.Choose("home.quick", "quick.5+3")
		awaitScreen(t, "proposal", ann, eve)
		accept(ann, eve)
		expectSameGame(t, ann, eve)
	})
}

func TestABotGameKeepsThePlaceThroughAKillAndWaitsUnderResume(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		ann, bob := a.TV(), b.TV()
		ann.Configure(&pb.Configure{PlayAs: new(whiteSide)})
		ann.Choose("home.quick", "quick.3+2")
		wait(botOffer)
		ann.Choose("seeking.bot")
		ann.Expect("board", "seeking.sign")
		botGame := ann.Table().GetGame()
		equal(t, "the clock", ann.Table().GetWhite().GetClock().GetLeftMs(), 180_000)
		a.Crash()
		wait(3 * time.Second)
		ann.ResumeOn(c)
		ann.Expect("board", "seeking.sign")
		wait(20 * time.Second)

		bob.Choose("home.quick", "quick.3+2")
		awaitScreen(t, "proposal", ann, bob)
		for _, key := range []pb.Button{down, ok, back, ok, up, ok, ok} { // meant for the board
			ann.Try(key)
			wait(300 * time.Millisecond)
		}
		wait(okGuard)
		ann.Try(ok)
		ann.Expect("proposal", "proposal.saved", "proposal.deadline")
		accept(ann, bob)
		expectSameGame(t, ann, bob)
		equal(t, "the search goes on", ann.Shows("seeking.sign"), false)

		resign(ann)
		wait(10 * time.Minute)
		ann.Press(back)
		ann.Choose("home.resume")
		equal(t, "the game resumed", ann.Table().GetGame(), botGame)
		equal(t, "it is over", ann.Table().GetResult() != nil, false)
	})
}

func TestAWatcherKeepsThePlaceUntilTheyEndTheSearch(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		friendsOn(t, b, b, &pb.Create{Listed: true})
		ann, bob := a.TV(), c.TV()
		ann.Choose("home.quick", "quick.5+3")
		wait(botOffer)
		ann.Choose("seeking.watch", "watch.tv")
		ann.Expect("board", "seeking.sign")
		ann.Press(back)
		ann.Choose("menu.leave", "seeking.return")
		ann.Press(back)
		ann.Expect("home", "seeking.return")
		ann.Choose("home.watch", "watch.tv")
		bob.Choose("home.quick")
		wait(3 * time.Second)
		bob.Expect("quick", "1 waiting")

		ann.Press(back)
		ann.Choose("seeking.stop")
		equal(t, "the sign", ann.Shows("seeking.sign"), false)
		bob.Choose("quick.5+3")
		wait(time.Minute)
		bob.Expect("seeking")
	})
}

func TestTwoUnansweredProposalsEndTheSearch(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann := s.TV()
		ann.Choose("home.quick", "quick.3+2")
		wait(botOffer)
		ann.Choose("seeking.watch", "watch.tv", "channel.leave")
		for _, outcome := range []string{"notice.proposal_missed", "notice.search_ended"} {
			wait(time.Minute)
			other := s.TV()
			other.Choose("home.quick", "quick.3+2")
			awaitScreen(t, "proposal", ann, other)
			accept(other)
			wait(answerWithin + 3*time.Second)
			ann.Expect("home", outcome)
			other.Choose("seeking.cancel")
			if outcome == "notice.proposal_missed" {
				ann.Choose("seeking.return")
				ann.Expect("seeking", "seeking.held.missed")
				ann.Press(back)
			}
		}
		equal(t, "the search goes on", ann.Shows("seeking.return"), false)
	})
}

func TestAnAborterIsToldOfTheWaitAndTheOtherSeeksAgain(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		aborter, other := quickMatch(t, a.TV(), b.TV())
		resign(aborter)
		wait(okGuard)
		other.Expect("result", "result.let_down")
		aborter.Choose("result.home", "home.quick", "quick.5+3")
		aborter.Expect("seeking", "seeking.held.aborted", "another 0:10")
		other.Choose("seeking.return")
		other.Expect("seeking", "seeking.first")
		third := c.TV()
		third.Choose("home.quick", "quick.5+3")
		expectSameGame(t, other, third)
	})
}

func TestAProgramMeetsOnlyThoseWhoAllowBotsAndIsLabelled(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		program, ann, fan := a.TV(), b.TV(), c.TV()
		seek := func(s *pb.Seek) pb.Reason { return program.Send(&pb.Input{Kind: &pb.Input_Seek{Seek: s}}) }
		program.Configure(&pb.Configure{Bot: new(true), Name: new("Marvin")})
		equal(t, "a clock that is not offered", seek(&pb.Seek{TimeControl: &pb.TimeControl{InitialSeconds: 77}}), pb.Reason_REASON_MALFORMED)
		equal(t, "a game that is not", seek(&pb.Seek{Variant: "none"}), pb.Reason_REASON_MALFORMED)
		equal(t, "any clock", seek(&pb.Seek{}), accepted)
		ann.Choose("home.quick", "quick.5+3")
		wait(time.Minute)
		ann.Choose("seeking.cancel", "setting.allow_bots")
		wait(3 * time.Second)
		equal(t, "who waits", ann.Row("quick.any").GetValue().GetText(), "1 bot")
		ann.Choose("quick.5+3")
		expectSameGame(t, ann, program)
		equal(t, "seeking in a game", seek(&pb.Seek{}), pb.Reason_REASON_ALREADY_PLAYING)
		fan.Choose("home.watch")
		wait(2 * time.Second)
		fan.Expect("watch", "Marvin (bot)")
	})
}

func TestAFairyGameCanBeSought(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann, bob, eve := s.TV(), s.TV(), s.TV()
		eve.Choose("home.quick", "quick.5+3")
		ann.Choose("home.quick", "quick.game")
		game := ann.Row("quick.game").GetValue().GetText()
		ann.Choose("quick.5+3")
		ann.Expect("seeking", game)
		bob.Choose("home.quick")
		wait(10 * time.Second)
		bob.Expect("quick", "1 waiting for another game")
		bob.Choose("quick.game", "quick.any")
		expectSameGame(t, ann, bob)
		equal(t, "it is a fairy game", ann.Table().GetVariant() != "", true)
		eve.Expect("seeking")
	})
}
