package trainer

import (
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// coach compares the subject's turns with the viewer's guesses and the best turns.
type coach struct {
	playback *playback
	analyst  *analyst
	exercise *stored.Exercise // nil in the review of a whole game
	notes    []note           // by turn, from 0
	// quick is set in Dice Chess, whose turns are judged in microseconds. Any other game needs a job.
	quick    bool
	markings uint32 // how many such jobs have answered
}

// note is what the viewer has done at one turn.
type note struct {
	first, latest review.Verdict
	guess         *attempt // the latest, or nil
	doubted       *attempt // an exercise's first answer, which has no verdict until it is marked
	shown         bool     // some of the real turn has been played back
	// explained is kept until the next guess, as every scene has it.
	explained *review.Feedback
}

// guessed scores a guess at a turn, unless it could have been copied.
func (c *coach) guessed(number int, guess *attempt) {
	n := &c.notes[number-1]
	n.latest, n.guess, n.explained = review.Seen, guess, nil
	switch {
	case n.shown:
	case c.exercise == nil || guess.verdict == review.Right:
		n.first, n.latest = guess.verdict, guess.verdict
	default:
		n.doubted, n.latest = guess, review.NotGuessed
		if c.quick {
			c.enter(c.paper(number).mark())
		}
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

// feedback is on the subject's turn from the moment that it is complete, until the opponent acts.
func (c *coach) feedback() *review.Feedback {
	frame := c.playback.shown()
	if !c.coached(frame.Turn) || frame.Kind != replay.Action && frame.Kind != replay.End {
		return nil
	}
	turn, n := c.playback.replay.Turns[frame.Turn-1], &c.notes[frame.Turn-1]
	if frame.Played < len(turn.Actions) {
		return nil
	}
	if c.quick && c.unmarked(frame.Turn) {
		c.enter(c.paper(frame.Turn).mark())
	}
	if n.explained == nil {
		return &review.Feedback{Verdict: n.latest}
	}
	f := *n.explained
	f.Verdict = n.latest
	return &f
}

// coached reports whether the subject had a whole turn to choose.
func (c *coach) coached(number int) bool {
	if number == 0 {
		return false
	}
	turn := c.playback.replay.Turns[number-1]
	return turn.Rolled.Mover() == c.playback.subject && !turn.Partial && !turn.Blocked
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
