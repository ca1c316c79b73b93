package trainer

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// attempt is a guess that has been handed in. It never changes, so a job may read it.
type attempt struct {
	*stored.Guess
	verdict review.Verdict // by where it ends
}

// line works out the chance, unless that was stored.
func (a *attempt) line(rolled games.Game) review.Line {
	chance := a.GetChance()
	if a.Chance == nil {
		chance = analysis.Chance(rolled, a.GetActions())
	}
	return review.Line{Actions: a.GetActions(), Chance: analysis.Percent(chance)}
}

// paper is all that it takes to mark a turn, away from the review.
type paper struct {
	number         int
	rolled         games.Game
	played, best   review.Line
	guess, doubted *attempt // either may be nil
}

// marks are what came of a paper.
type marks struct {
	paper
	verdict   review.Verdict // on the doubted answer
	explained *review.Feedback
}

// mark takes tens of milliseconds in a fairy game.
func (p paper) mark() marks {
	f := &review.Feedback{Real: p.played, Best: p.best}
	if p.guess != nil {
		f.Guess = p.aligned(p.guess)
	}
	m := marks{paper: p, explained: f}
	if p.doubted != nil {
		answer := f.Guess
		if p.doubted != p.guess {
			answer = p.aligned(p.doubted)
		}
		if m.verdict = p.doubted.verdict; analysis.Explain(p.rolled, answer, p.best).Fault == review.AsGood {
			m.verdict = review.Right
		}
	}
	if f.Guess.Chance > f.Best.Chance {
		f.Best = f.Guess
	}
	for _, line := range []*review.Line{&f.Guess, &f.Real} {
		if len(line.Actions) > 0 {
			line.Reason = analysis.Explain(p.rolled, *line, f.Best)
		}
	}
	return m
}

// aligned gives a guess the chance of a line that ends where it does, as that may be an earlier release's judgement.
func (p paper) aligned(guess *attempt) review.Line {
	aligned := guess.line(p.rolled)
	guessed, _ := play(p.rolled, aligned.Actions)
	for _, line := range []review.Line{p.played, p.best} {
		if other, _ := play(p.rolled, line.Actions); len(line.Actions) > 0 && judge(guessed.game, other.game) == review.Right {
			aligned.Chance = line.Chance
		}
	}
	return aligned
}

// unmarked reports whether a turn can be marked, and has not been since its last guess.
func (c *coach) unmarked(number int) bool {
	return c.coached(number) && c.analyst.appraisal(number) != nil && c.notes[number-1].explained == nil
}

// paper needs a turn that has been appraised.
func (c *coach) paper(number int) paper {
	n := c.notes[number-1]
	p := paper{number: number, rolled: c.playback.replay.Turns[number-1].Rolled, guess: n.guess, doubted: n.doubted}
	p.played, p.best = c.lines(number)
	return p
}

// enter takes what is still true of some marks, as the viewer may have guessed again.
func (c *coach) enter(m marks) {
	n := &c.notes[m.number-1]
	if m.doubted != nil {
		if n.first, n.doubted = m.verdict, nil; n.guess == m.doubted {
			n.latest = m.verdict
		}
	}
	if n.guess == m.guess {
		n.explained = m.explained
	}
}

// jobs marks the turn on the board, which is mostly done before playback reaches its end.
func (c *coach) jobs() []reducer.Job {
	number := c.playback.shown().Turn
	if c.quick || !c.unmarked(number) {
		return nil
	}
	paper := c.paper(number)
	mark := func(context.Context, reducer.Mind) (reducer.Answer, error) {
		marks := paper.mark()
		return func(time.Time) []*stored.Event {
			c.enter(marks)
			if c.markings++; marks.doubted != nil || c.feedback() != nil {
				c.playback.surface.Redraw()
			}
			return nil
		}, nil
	}
	return []reducer.Job{{Name: "marking", Version: c.markings, Kind: reducer.Thought, Do: mark}}
}
