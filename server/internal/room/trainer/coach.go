package trainer

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/table"
)

// note is what has been learnt of one turn. The analysis is not stored, and is done again after a load.
type note struct {
	first, latest review.Verdict
	guess         review.Line
	analysis      Analysis
}

func (n *note) guessed(verdict review.Verdict, line review.Line) {
	n.first, n.latest, n.guess = cmp.Or(n.first, verdict), verdict, line
}

func (n *note) analysed() bool { return n.analysis.best.Actions != nil }

// Question asks for the analysis of one turn. It can be answered on any goroutine.
type Question struct {
	number int
	turn   replay.Turn
}

// Analysis compares a turn with the best that the strongest bot finds.
type Analysis struct{ real, best review.Line }

// Question returns the turn to analyse next: the one on the board, or else the first that is left.
func (r *Review) Question() (question Question, open bool) {
	for _, stop := range r.stops {
		wanted := r.attended && stop.Kind == replay.PreMove && !stop.Partial && !r.notes[stop.Turn-1].analysed()
		if wanted && (!open || stop.Turn == r.shown().Turn) {
			question, open = Question{stop.Turn, r.replay.Turns[stop.Turn-1]}, true
		}
	}
	return question, open
}

// Answer thinks until timeUp, or with none for a fixed amount of work.
func (q Question) Answer(random *rand.Rand, timeUp func() bool) (Analysis, error) {
	plan, err := q.turn.Rolled.Plan(table.StrongestLevel(), random, timeUp)
	if err != nil {
		return Analysis{}, err
	}
	analysis := Analysis{real: lineOf(q.turn.Rolled, q.turn.Actions), best: lineOf(q.turn.Rolled, plan)}
	if analysis.real.Chance >= analysis.best.Chance {
		analysis.best = analysis.real
	}
	return analysis, nil
}

// Learn takes the answer to a question.
func (r *Review) Learn(question Question, analysis Analysis) {
	r.notes[question.number-1].analysis = analysis
	if _, more := r.Question(); !more || question.number == r.shown().Turn {
		r.Redraw()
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
func (r *Review) feedback() *review.Feedback {
	frame := r.shown()
	if frame.Turn == 0 || frame.Kind != replay.Action && frame.Kind != replay.End {
		return nil
	}
	turn, n := r.replay.Turns[frame.Turn-1], r.notes[frame.Turn-1]
	if turn.Rolled.Mover() != r.subject || turn.Partial || turn.Blocked || frame.Played < len(turn.Actions) {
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

func (r *Review) turnNotes() (notes []review.TurnNote, analysed bool) {
	analysed = true
	for _, stop := range r.stops {
		if stop.Kind != replay.PreMove || stop.Partial {
			continue
		}
		n := &r.notes[stop.Turn-1]
		var dice string
		for _, die := range r.replay.Turns[stop.Turn-1].Rolled.Dice() {
			dice += die.GetPiece()
		}
		notes = append(notes, review.TurnNote{Number: uint32(stop.Turn), Dice: dice, Verdict: n.first, Loss: n.analysis.best.Chance - n.analysis.real.Chance})
		analysed = analysed && n.analysed()
	}
	return notes, analysed
}
