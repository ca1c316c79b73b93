package trainer

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// exerciseRetention is short, as an exercise is never resumed.
const exerciseRetention = 24 * time.Hour

// Exercise returns the first events of a review of one turn, which a game has led up
// to. The viewer is asked for the best turn, and is shown it in place of the real one.
func Exercise(library games.Library, game *stored.Script, exercise *stored.Exercise, viewer string, now time.Time) ([]*stored.Event, error) {
	number := int(exercise.GetAppraisal().GetTurn())
	if number < 1 || number > len(game.GetTurns()) {
		return nil, errors.New("the exercise is of no turn of its game")
	}
	actual := game.GetTurns()[number-1]
	best := &stored.ScriptTurn{Faces: actual.GetFaces(), Doubled: actual.GetDoubled(), Actions: exercise.GetAppraisal().GetBestActions()}
	script := &stored.Script{
		Setup: game.GetSetup(), Turns: append(slices.Clone(game.GetTurns()[:number-1]), best),
		White: &stored.Occupant{Name: text.Side(games.White).String()}, Black: &stored.Occupant{Name: text.Side(games.Black).String()},
	}
	played, err := replay.Of(library, script)
	if err != nil {
		return nil, err
	}
	last := played.Turns[number-1]
	if last.Partial || last.Blocked {
		return nil, errors.New("the exercise has no whole turn for an answer")
	}
	opening := Opening(&stored.ReviewOpened{Script: script, Viewer: viewer, Subject: last.Rolled.Mover(), Exercise: exercise}, now)
	return append(opening, guessing(nil)), nil
}

// pose sets a review up for its exercise.
func (r *Review) pose(exercise *stored.Exercise) error {
	game, appraisal := r.playback.replay, exercise.GetAppraisal()
	if int(appraisal.GetTurn()) != len(game.Turns) || !analysis.Fits(appraisal, game) {
		return errors.New("the exercise is not of the last turn")
	}
	if _, err := play(game.Turns[len(game.Turns)-1].Rolled, exercise.GetPlayed()); err != nil {
		return err
	}
	r.playback.from = len(game.Turns)
	r.analyst.appraisals = append(make([]*stored.Appraisal, len(game.Turns)-1), appraisal)
	return nil
}

// reporter tells the desk how an exercise went.
type reporter struct {
	at   time.Time // when the answer was given or shown; zero before that
	told bool
}

// report is wanted from the first guess, or from when the answer is shown without one.
func (r *Review) report() reducer.Needs {
	if r.reporter.at.IsZero() || r.reporter.told {
		return reducer.Needs{}
	}
	first := r.coach.notes[len(r.coach.notes)-1].first
	desk, opened, at := r.analyst.desk, r.opened, r.reporter.at
	tell := func(ctx context.Context, _ reducer.Mind) (reducer.Answer, error) {
		if err := desk.Tried(ctx, opened.GetViewer(), opened.GetExercise(), first == review.Right, at); err != nil {
			return nil, err
		}
		return func(time.Time) []*stored.Event {
			r.reporter.told = true
			return nil
		}, nil
	}
	return reducer.Needs{Jobs: []reducer.Job{{Name: "report", Kind: reducer.Errand, Do: tell}}, Busy: true}
}
