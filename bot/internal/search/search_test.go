package search

import (
	"math"
	"testing"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/engine"
)

func shortlistOf(t *testing.T, s *Searcher, dfen string) []Candidate {
	game, err := engine.ParseDFEN(dfen)
	if err != nil {
		t.Fatal(err)
	}
	shortlist, whole := s.Shortlist(game, Effort{Positions: math.MaxInt, Keep: 12, Slack: 10})
	if !whole {
		t.Fatal("the shortlist was cut short")
	}
	return shortlist
}

func TestVerifyFindsTheDangerThatTheEstimateMisses(t *testing.T) {
	s := &Searcher{Judge: judge.Tuned().Judge()}
	// White passes, and Black can open the rank by taking en passant.
	pass := shortlistOf(t, s, "4k3/8/8/8/r2pP2K/8/8/8 w - e3 0 1 NNN")
	estimated := pass[0].Chance
	if c := s.Verify(pass, 0)[0]; c.Chance >= estimated || c.Chance != c.Safe*judge.Survival(c.Next.Danger(engine.Black)) {
		t.Errorf("estimated %.4f, verified %.4f", estimated, c.Chance)
	}
}

func TestDeepenOverturnsAWrongFirstEstimate(t *testing.T) {
	s := &Searcher{Judge: judge.Tuned().Judge()}
	shortlist := shortlistOf(t, s, "rnb1kbnr/pppp1ppp/8/4p3/7q/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 3 N")
	takesQueen, other := shortlist[0], shortlist[len(shortlist)-1]
	other.Chance = takesQueen.Chance + 0.01
	if best := s.Deepen([]Candidate{other, takesQueen}); best.Actions()[0].String() != "f3h4" {
		t.Errorf("it plays %v", best.Actions())
	}
	s.TimeUp = func() bool { return true }
	if best := s.Deepen([]Candidate{other, takesQueen}); best != other {
		t.Errorf("with no time it plays %v", best.Actions())
	}
}

func TestAContestOverturnsAWrongFirstEstimate(t *testing.T) {
	s := &Searcher{Judge: judge.Trained().Judge()}
	shortlist := shortlistOf(t, s, "4k3/p7/8/8/7q/5N2/4PPP1/4K3 w - - 0 3 N")
	takesQueen, other := shortlist[0], shortlist[len(shortlist)-1]
	other.Chance = takesQueen.Chance + 0.01
	if best := s.Contest([]Candidate{other, takesQueen}); best.Actions()[0].String() != "f3h4" {
		t.Errorf("it plays %v", best.Actions())
	}
	s.TimeUp = func() bool { return true }
	if best := s.Contest([]Candidate{other, takesQueen}); best != other {
		t.Errorf("with no time it plays %v", best.Actions())
	}
}

func TestLinesMeetEachRollAsOftenAsItFalls(t *testing.T) {
	const perWay = 10
	for _, stride := range []float64{math.Phi, steps[0].stride, steps[1].stride, steps[2].stride} {
		var met [len(judge.Rolls)]int
		for line := range perWay * judge.OrderedRolls {
			met[rollOf(line, stride)]++
		}
		for i, roll := range judge.Rolls {
			if off := met[i] - perWay*roll.Ways; off < -3 || off > 3 {
				t.Errorf("with the stride %.3f, %v came %d times", stride, roll.Dice, met[i])
			}
		}
	}
}

func TestLinesAgreeWithAWholeLookAtTheSecondRoll(t *testing.T) {
	s := &Searcher{Judge: judge.Tuned().Judge()}
	c := &contender{Candidate: shortlistOf(t, s, "4k3/1P6/8/8/8/5N2/6p1/K7 w - - 0 3 N")[0]}
	s.findReplies(c, quickReplies)
	whole := 0.0
	for i, reply := range c.replies {
		if !reply.final {
			theirs, _ := s.opponent().afterReplies(reply.Next, lineEffort)
			whole += (reply.Chance - theirs) * float64(judge.Rolls[i].Ways) / judge.OrderedRolls
		}
	}
	s.playOn(c, 2000, 1)
	if sampled := c.surprises[0] / 2000; math.Abs(whole) < 0.01 || math.Abs(sampled-whole) > 0.003 {
		t.Errorf("the lines add %.4f to the chance, and the whole look %.4f", sampled, whole)
	}
}

func TestAContestEndsByItselfWhenOneTurnIsClearlyBest(t *testing.T) {
	asked := 0
	s := &Searcher{Judge: judge.Trained().Judge()}
	shortlist := shortlistOf(t, s, "4k3/p7/8/8/7q/5N2/4PPP1/4K3 w - - 0 3 N")
	s.TimeUp = func() bool { asked++; return false }
	if best := s.Contest(shortlist); best != shortlist[0] || asked > 0 {
		t.Errorf("it plays %v after %d looks", best.Actions(), asked)
	}
}
