package trainer

import (
	"context"
	"math"
	"time"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// coach compares the subject's turns with the viewer's guesses and the strongest bot's play.
type coach struct {
	surface  *stage.Surface
	playback *playback
	notes    []note // by turn, from 0
}

// note is what has been learnt of one turn. The analysis is not stored, and is done again after a load.
type note struct {
	first, latest review.Verdict
	guess         review.Line
	analysis      analysis
	shown         bool // some of the real turn has been played back
}

// guessed scores a guess, unless it could have been copied.
func (n *note) guessed(verdict review.Verdict, line review.Line) {
	if n.latest, n.guess = review.Seen, line; !n.shown {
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

func (n *note) analysed() bool { return n.analysis.best.Actions != nil }

// analysis compares a turn with the best that the strongest bot finds.
type analysis struct{ real, best review.Line }

// nextTurn returns the number of the turn to analyse: the one on the board, else the first that is left, else 0.
func (c *coach) nextTurn() (number int) {
	for _, stop := range c.playback.stops {
		wanted := stop.Kind == replay.PreMove && !stop.Partial && !c.notes[stop.Turn-1].analysed()
		if wanted && (number == 0 || stop.Turn == c.playback.shown().Turn) {
			number = stop.Turn
		}
	}
	return number
}

// jobs returns the next analysis, if any is left.
func (c *coach) jobs() []reducer.Job {
	number := c.nextTurn()
	if number == 0 {
		return nil
	}
	turn := c.playback.replay.Turns[number-1]
	think := func(_ context.Context, mind reducer.Mind) (reducer.Answer, error) {
		found, err := analyse(turn, mind)
		return func(time.Time) []*stored.Event {
			c.learn(number, found)
			return nil
		}, err
	}
	return []reducer.Job{{Name: "analysis", Version: uint32(number), Kind: reducer.SpareThought, Do: think}}
}

func analyse(turn replay.Turn, mind reducer.Mind) (analysis, error) {
	plan, err := turn.Rolled.Plan(table.StrongestLevel(), mind.Random, mind.TimeUp)
	if err != nil {
		return analysis{}, err
	}
	found := analysis{real: lineOf(turn.Rolled, turn.Actions), best: lineOf(turn.Rolled, plan)}
	if found.real.Chance >= found.best.Chance {
		found.best = found.real
	}
	return found, nil
}

// learn redraws only for the turn on the board and for the last, to spare viewers a scene for each.
func (c *coach) learn(number int, found analysis) {
	c.notes[number-1].analysis = found
	if c.nextTurn() == 0 || number == c.playback.shown().Turn {
		c.surface.Redraw()
	}
}

// lineOf needs a whole, legal turn.
func lineOf(rolled games.Game, actions []string) review.Line {
	g, _ := play(rolled, actions)
	return review.Line{Actions: actions, Chance: chanceAfter(g.game)}
}

// chanceAfter returns the chance of the side that has just completed its turn.
func chanceAfter(game games.Game) int {
	mover := game.Mover()
	if next, err := game.Pass(); err == nil {
		game = next
	}
	return int(math.Round(100 * game.Chance(mover)))
}

// feedback is on the subject's turn from the moment that it is complete, until the opponent acts.
func (c *coach) feedback() *review.Feedback {
	frame := c.playback.shown()
	if frame.Turn == 0 || frame.Kind != replay.Action && frame.Kind != replay.End {
		return nil
	}
	turn, n := c.playback.replay.Turns[frame.Turn-1], c.notes[frame.Turn-1]
	if turn.Rolled.Mover() != c.playback.subject || turn.Partial || turn.Blocked || frame.Played < len(turn.Actions) {
		return nil
	}
	feedback := &review.Feedback{Verdict: n.latest, Guess: n.guess, Real: n.analysis.real, Best: n.analysis.best}
	if !n.analysed() {
		feedback.Real = lineOf(turn.Rolled, turn.Actions)
	} else if n.guess.Chance > feedback.Best.Chance {
		feedback.Best = n.guess
	}
	return feedback
}

func (c *coach) turnNotes() (notes []review.TurnNote, analysed bool) {
	analysed = true
	for _, stop := range c.playback.stops {
		if stop.Kind != replay.PreMove || stop.Partial {
			continue
		}
		n := &c.notes[stop.Turn-1]
		var dice string
		for _, die := range c.playback.replay.Turns[stop.Turn-1].Rolled.Dice() {
			dice += die.GetPiece()
		}
		notes = append(notes, review.TurnNote{Number: uint32(stop.Turn), Dice: dice, Verdict: n.first, Loss: n.analysis.best.Chance - n.analysis.real.Chance})
		analysed = analysed && n.analysed()
	}
	return notes, analysed
}
