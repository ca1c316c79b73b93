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

func TestATurnIsDroppedOnceItCannotLead(t *testing.T) {
	asked := 0
	s := &Searcher{Judge: judge.Trained().Judge(), TimeUp: func() bool { asked++; return false }}
	shortlist := shortlistOf(t, s, "4k3/p7/8/8/7q/5N2/4PPP1/4K3 w - - 0 3 N")
	looks := func(lead float64) int {
		c := newContender(shortlist[len(shortlist)-1])
		asked = 0
		if s.refute(c, rounds[0].replies, 1, lead); lead > 0 && c.score >= lead {
			t.Errorf("it was left at %.3f, above the lead", c.score)
		}
		return asked
	}
	if cut, whole := looks(shortlist[0].Chance), looks(0); cut*2 > whole {
		t.Errorf("%d looks against a leader, and %d without", cut, whole)
	}
}
