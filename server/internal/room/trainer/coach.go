package trainer

import (
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// coach compares the subject's turns with the viewer's guesses and the best turns.
type coach struct {
	playback *playback
	analyst  *analyst
	exercise *stored.Exercise // nil in the review of a whole game
	notes    []note           // by turn, from 0
}

// note is what the viewer has done at one turn.
type note struct {
	first, latest review.Verdict
	guess         review.Line
	shown         bool // some of the real turn has been played back
	// explained is kept until the next guess, as its reasons take milliseconds in a fairy game and every scene has them.
	explained *review.Feedback
}

// guessed scores a guess, unless it could have been copied.
func (n *note) guessed(verdict review.Verdict, line review.Line) {
	if n.latest, n.guess, n.explained = review.Seen, line, nil; !n.shown {
		n.first, n.latest = verdict, verdict
	}
}

// reveal notes the turns whose actions playback shows on the way to its target.
func (c *coach) reveal() {
	p := c.playback
	for _, frame := range p.replay.Frames[min(p.frame, p.target)+1 : max(p.frame, p.target)+1] {
		if frame.Kind == replay.Action {
			c.notes[frame.Turn-1].shown = true
		}
	}
}

// lines returns the real and the best play of a turn that has been appraised. A puzzle has no real one.
func (c *coach) lines(number int) (played, best review.Line) {
	appraisal, scripted := c.analyst.appraisal(number), c.playback.replay.Turns[number-1].Actions
	played = review.Line{Actions: scripted, Chance: analysis.Percent(appraisal.GetPlayed())}
	best = review.Line{Actions: appraisal.GetBestActions(), Chance: analysis.Percent(appraisal.GetBest())}
	if len(best.Actions) == 0 {
		best.Actions = scripted
	}
	if c.exercise != nil {
		played.Actions = c.exercise.GetPlayed()
	}
	return played, best
}

// aligned gives a guess the chance of a line that ends where it does, as that may be an earlier release's judgement.
func aligned(rolled games.Game, guess review.Line, lines ...review.Line) review.Line {
	guessed, _ := play(rolled, guess.Actions)
	for _, line := range lines {
		if other, _ := play(rolled, line.Actions); len(line.Actions) > 0 && judge(guessed.game, other.game) == review.Right {
			guess.Chance = line.Chance
		}
	}
	return guess
}

// solves reports whether a guess is as good as the best turn.
func (c *coach) solves(number int, guess review.Line) bool {
	rolled := c.playback.replay.Turns[number-1].Rolled
	played, best := c.lines(number)
	return analysis.Explain(rolled, aligned(rolled, guess, played, best), best).Fault == review.AsGood
}

// feedback is on the subject's turn from the moment that it is complete, until the opponent acts.
func (c *coach) feedback() *review.Feedback {
	frame := c.playback.shown()
	if frame.Turn == 0 || frame.Kind != replay.Action && frame.Kind != replay.End {
		return nil
	}
	turn, n := c.playback.replay.Turns[frame.Turn-1], &c.notes[frame.Turn-1]
	if turn.Rolled.Mover() != c.playback.subject || turn.Partial || turn.Blocked || frame.Played < len(turn.Actions) {
		return nil
	}
	if c.analyst.appraisal(frame.Turn) == nil {
		return &review.Feedback{Verdict: n.latest}
	}
	if n.explained == nil {
		n.explained = c.explain(frame.Turn)
	}
	return new(*n.explained)
}

// explain needs a turn that has been appraised.
func (c *coach) explain(number int) *review.Feedback {
	turn, n := c.playback.replay.Turns[number-1], c.notes[number-1]
	f := &review.Feedback{Verdict: n.latest}
	f.Real, f.Best = c.lines(number)
	if f.Guess = aligned(turn.Rolled, n.guess, f.Real, f.Best); f.Guess.Chance > f.Best.Chance {
		f.Best = f.Guess
	}
	for _, line := range []*review.Line{&f.Guess, &f.Real} {
		if len(line.Actions) > 0 {
			line.Reason = analysis.Explain(turn.Rolled, *line, f.Best)
		}
	}
	return f
}

func (c *coach) turnNotes() (notes []review.TurnNote, analysed bool) {
	analysed = true
	for _, stop := range c.playback.stops {
		if stop.Kind != replay.PreMove || stop.Partial {
			continue
		}
		var dice string
		for _, die := range c.playback.replay.Turns[stop.Turn-1].Rolled.Dice() {
			dice += die.GetPiece()
		}
		appraisal := c.analyst.appraisal(stop.Turn)
		notes = append(notes, review.TurnNote{
			Number: uint32(stop.Turn), Dice: dice, Verdict: c.notes[stop.Turn-1].first,
			Loss: analysis.Percent(appraisal.GetBest()) - analysis.Percent(appraisal.GetPlayed()), Luck: analysis.Percent(appraisal.GetLuck()),
		})
		analysed = analysed && !c.analyst.lacks(stop.Turn)
	}
	return notes, analysed
}
