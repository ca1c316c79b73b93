package node_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/archive"
)

const (
	forward, rewind = pb.Button_BUTTON_FORWARD, pb.Button_BUTTON_REWIND
	// playedOut is longer than any playback between two stops here.
	playedOut = 20 * time.Second
)

// studied has, in turn: two pawn moves, a knight, a blocked roll of White's, an accepted
// double, a knight that walks into danger, a missed king capture and a taken one.
const studied = `{"white_player":{"username":"Ann","rating":1900},"black_player":{"username":"<b>Bob\u001b"},"mode":"x2",
"events":[{"turn_number":4,"event_type":"DOUBLE_ACCEPT","actor_color":"w"}],"turns":[
{"dice":[1,1,4],"moves":["h2h4","h1h3","a2a3"]},{"dice":[2,3,3],"moves":["g8f6"]},{"dice":[6,5,3],"moves":[]},
{"dice":[2,3,3],"moves":["f6g8"]},{"dice":[4,4,5],"moves":["h3e3","e3e7"]},{"dice":[2,4,4],"moves":["b8c6","a8b8","b8a8"]},
{"dice":[4,5,5],"moves":["e7e3"]},{"dice":[4,4,4],"moves":["a8b8","b8a8","a8b8"]},{"dice":[4,4,2],"moves":["e3e8"]}]}`

func shelve(t *testing.T, s *server, text string) string {
	t.Helper()
	game, err := archive.Import(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	id, err := s.Node.Imports.Put(t.Context(), game, "")
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func askToReview(viewer *tv, game string) pb.Reason {
	return viewer.Send(&pb.Input{Kind: &pb.Input_Review{Review: &pb.Review{Game: game}}})
}

func reviewer(t *testing.T, s *server, text string) *tv {
	t.Helper()
	viewer := s.TV()
	equal(t, "review", askToReview(viewer, shelve(t, s, text)), accepted)
	return viewer
}

// stepTo presses a key once for each stop, and lets the playback end.
func stepTo(viewer *tv, keys ...pb.Button) {
	for _, key := range keys {
		viewer.Press(key)
		wait(playedOut)
	}
}

func jumpTo(viewer *tv, downs int) {
	viewer.Press(down)
	for viewer.Screen().GetFocusedRow() != uint32(downs) {
		viewer.Press(down)
	}
	viewer.Press(ok)
}

func TestNextAndPrevStopAtTheSubjectsTurns(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		equal(t, "Black's name", viewer.Table().GetBlack().GetName(), "<b>Bob")
		where := func() string {
			return viewer.Screen().GetTitle().GetId() + strings.Repeat("*", len(viewer.Table().GetDice())) + strings.Repeat("'", int(viewer.Table().GetTurn()))
		}
		var there, backAgain []string
		for range 9 {
			stepTo(viewer, right)
			there = append(there, where())
		}
		equal(t, "forwards", strings.Join(there, " "), "review.decision***' review.chances' review.decision***''''' review.chances''''' "+
			"review.decision***''''''' review.chances''''''' review.decision***''''''''' verdict.wins''''''''' verdict.wins'''''''''")
		for range 10 {
			stepTo(viewer, rewind)
			backAgain = append(backAgain, where())
		}
		slices.Reverse(there)
		want := slices.Concat(there[2:7], []string{"review.turn***'''"}, there[7:], []string{"review.title", "review.title"})
		equal(t, "backwards, with a rest on the blocked roll", strings.Join(backAgain, " "), strings.Join(want, " "))
	})
}

func TestPlaybackKeepsItsTimes(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		stepTo(viewer, right, right)
		viewer.Press(right)
		for _, step := range []struct {
			shows string
			dice  int
			ms    time.Duration
		}{
			{"Black's turn", 3, 600}, {"Black's turn", 3, 600},
			{"White's turn", 3, 800}, {"White has no legal moves", 0, 1800}, {"White's turn", 0, 400},
			{"Black offers a double", 0, 1200}, {"White accepts the double", 0, 1200},
			{"Black's turn", 3, 600}, {"Black's turn", 3, 600},
		} {
			for _, pause := range []time.Duration{step.ms*time.Millisecond - 1, 1} {
				viewer.Expect("board", step.shows)
				equal(t, step.shows+": dice", len(viewer.Table().GetDice()), step.dice)
				wait(pause)
			}
		}
		viewer.Expect("board", "review.decision")
		equal(t, "the cube", viewer.Table().GetCube().GetValue(), 2)
	})
}

func TestGoingBackAnimatesEachActionInReverse(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		stepTo(viewer, right, right)
		viewer.Press(left)
		for i, want := range []string{"a3a2", "h3h1", "h4h2"} {
			slide := viewer.Table().GetLastActions()[0].GetSlides()[0]
			equal(t, "the slide", slide.GetFrom()+slide.GetTo(), want)
			equal(t, "the count", viewer.Table().GetActionCount(), uint32(4+i))
			wait(600 * time.Millisecond)
		}
	})
}

func TestAKeyDuringPlaybackNeverSkipsAStop(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		stepTo(viewer, right, right)
		viewer.Press(right, forward)
		equal(t, "hurried to the blocked roll", viewer.Table().GetPhase(), pb.Phase_PHASE_BLOCKED)

		late := key(right, pb.KeyPhase_KEY_PHASE_PRESS)
		late.Screen, late.Revision = viewer.Screen().GetId(), viewer.View().GetFocus().GetRevision()
		wait(playedOut)
		equal(t, "a Next that was meant to hurry", viewer.Send(late), stale)
		viewer.Send(key(right, repeated))
		wait(playedOut)
		viewer.Expect("board", "review.decision")
		equal(t, "the turn", viewer.Table().GetTurn(), 5)
	})
}

func TestGuessesAreJudgedByWhereTheyEnd(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		for turn, c := range []struct{ guess, verdict string }{
			{"a2a3 h2h4 h1h3", "guess.right"}, {"h3b3 b3b7", "guess.wrong"}, {"e7e8", "guess.better"}, {"b1c3 e3e8", "guess.right"},
		} {
			jumpTo(viewer, turn)
			viewer.Press(ok)
			viewer.Move(strings.Fields(c.guess)...)
			viewer.Press(ok)
			viewer.Expect("board", c.verdict)
			wait(playedOut)
			viewer.Expect("board", c.verdict, c.guess+" · ", "review.played", "review.best")
		}
		jumpTo(viewer, 1)
		viewer.Press(ok)
		viewer.Move("h3e3", "e3e7")
		stepTo(viewer, ok)
		viewer.Expect("board", "guess.seen")
		stepTo(viewer, right, right, right, right, ok)
		viewer.Expect("summary", "3 of 4 right")
	})
}

func TestBackTakesAGuessBackStepByStep(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		stepTo(viewer, right, ok)
		start := viewer.Table().GetPosition()
		viewer.Move("a2a4")
		viewer.Press(ok, back)
		equal(t, "in hand", viewer.View().GetFocus().GetInHand(), "")
		viewer.Press(back)
		equal(t, "the position", viewer.Table().GetPosition(), start)
		equal(t, "the cursor", viewer.View().GetFocus().GetCursor(), "a2")
		viewer.Press(back)
		viewer.Expect("board", "review.decision")
		viewer.Press(back)
		viewer.Expect("menu")
	})
}

func TestTheAnswerIsInNoFrameBeforeTheGuess(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		stepTo(viewer, right, down, back, back)
		viewer.Choose("menu.luck")
		viewer.Choose("luck.chart")
		viewer.Press(back)
		viewer.Choose("menu.worst")
		viewer.Expect("worst", "Turn 7")
		viewer.Press(back, back, back, ok)
		sent := func() bool {
			frames := bytes.Join(viewer.Frames(), nil)
			return bytes.Contains(frames, []byte("h2h4")) || bytes.Contains(frames, []byte(".......P"))
		}
		viewer.Move("a2a4", "a1a3", "b2b3")
		equal(t, "sent before the guess", sent(), false)
		stepTo(viewer, ok)
		equal(t, "sent after it", sent(), true)
	})
}

func TestTheWorstTurnIsTheMissedWin(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, studied)
		viewer.Press(back)
		viewer.Choose("menu.summary", "menu.worst")
		viewer.Expect("worst", "worst.waiting")
		wait(time.Second)
		viewer.Press(ok)
		equal(t, "the turn", viewer.Table().GetTurn(), 7)
		stepTo(viewer, right)
		viewer.Expect("board", "e7e8 · 100%")
	})
}

func TestADeclinedDoubleHasTwoStops(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, `{"termination":"double_declined","turns":[{"dice":[2,3,3],"moves":["b1c3"]}]}`)
		stepTo(viewer, right, right, right)
		viewer.Expect("board", "Black offers a double")
		stepTo(viewer, right)
		viewer.Expect("board", "Black wins", "White declined the double")
	})
}

func TestAPartialLastTurnIsShownAndNotScored(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer := reviewer(t, s, `{"turns":[{"dice":[1,1,1],"moves":["e2e4"]}]}`)
		stepTo(viewer, right, ok)
		viewer.Expect("board", "review.end")
		viewer.Press(ok)
		viewer.Expect("summary", "guessed: 0 of 0")
	})
}

func TestAReviewIsWatchedAndOutlivesARestart(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		viewer, fan := reviewer(t, s, studied), s.TV()
		viewer.Press(back)
		viewer.Choose("menu.switch")
		equal(t, "watch", fan.Watch(viewer.Table().GetCode()), accepted)
		equal(t, "Black is at the bottom", viewer.View().GetFlipped() && fan.View().GetFlipped(), true)
		stepTo(viewer, right, ok)
		viewer.Move("g8f6")
		stepTo(viewer, ok, right, ok, ok)
		before := viewer.View().GetFocus()
		fan.Press(right, forward)

		s.Restart()
		for _, device := range []*tv{viewer, fan} {
			device.Expect("board", "review.guess")
			equal(t, "in hand", device.View().GetFocus().GetInHand(), before.GetInHand())
		}
		viewer = switchOn(s, viewer)
		viewer.Choose("home.more", "more.trainer", "trainer.resume")
		viewer.Press(pb.Button_BUTTON_MENU)
		viewer.Choose("menu.summary")
		viewer.Expect("summary", "1 of 1 right")
	})
}

func TestEachPlayerReviewsTheirOwnSide(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{})
		game := white.Table().GetGame()
		playQuietly(white, black)
		equal(t, "a game in progress", askToReview(s.TV(), game), pb.Reason_REASON_ILLEGAL)
		resign(white)
		wait(okGuard)
		black.Choose("review.open")
		white.Press(back)
		white.Choose("home.more", "more.history", "history.lost", "review.open")
		for side, player := range map[pb.Side]*tv{whiteSide: white, blackSide: black} {
			player.Expect("board", "review.title")
			equal(t, "the subject", player.View().GetSeats()[0], side)
		}
		equal(t, "a review of a review", askToReview(black, white.Table().GetGame()), noGame)
	})
}

func TestAReviewIsWatchedFromAnotherNode(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		viewer, fan := reviewer(t, a, studied), b.TV()
		equal(t, "watch", fan.Watch(viewer.Table().GetCode()), accepted)
		stepTo(viewer, right, right)
		fan.Expect("board", "h2h4 h1h3 a2a3", "review.best")
	})
}
