package screens

import (
	"slices"

	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Practice]("practice", ui.InMenus, "How many of the player's mistakes are yet to be solved.")
}

// Practice has the player's games searched for mistakes, and leads to the first.
type Practice struct{}

// Feed implements ui.Fed.
func (Practice) Feed(c *ui.Context) ui.Feed { return mistakeSearch(c) }

// Page implements ui.Screen.
func (Practice) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("trainer.practice")}
	p.Say(say("practice.body"))
	count := len(c.Profile.GetPractice().GetMistakes())
	if count > 0 {
		p.Add(ui.Row{Label: say("practice.start"), Detail: say("practice.left", count), Choose: ui.Do(ui.Practise{})})
	}
	switch {
	case c.Profile.WantsSearch():
		p.Say(say("practice.searching"))
	case len(c.Profile.GetHistory()) == 0 && count == 0:
		p.Say(say("practice.no_games"))
	case count == 0:
		p.Say(say("practice.none"))
	}
	return p
}

func mistakeSearch(c *ui.Context) ui.Feed {
	if !c.Profile.WantsSearch() {
		return nil
	}
	return ui.MistakeSearch{}
}

func puzzleRow(c *ui.Context) ui.Row {
	row := ui.Entry("trainer.puzzle", ui.Do(ui.Practise{Puzzle: true}))
	switch practice := c.Profile.GetPractice(); {
	case practice.GetPuzzleDay() != stored.Day(c.Now):
	case practice.GetPuzzleSolved():
		row.Value = say("puzzle.solved")
	default:
		row.Value = say("puzzle.missed")
	}
	return row
}

// describeExercise words a review of one turn, where that differs from a game's.
func describeExercise(c *ui.Context, p *ui.Page) {
	study := c.Game.Scene.Study
	if p.Title = say("exercise.mistake"); study.Exercise.Game == "" {
		p.Title = say("trainer.puzzle")
	}
	verdict := study.Verdict
	switch {
	case study.Feedback != nil:
		if verdict = study.Feedback.Verdict; slices.Equal(study.Feedback.Guess.Actions, study.Feedback.Best.Actions) {
			p.Rows = slices.DeleteFunc(p.Rows, func(r ui.Row) bool { return r.ID() == "review.yours" })
		}
	case study.Moment == review.AtDecision || guessing(study):
		p.Say(say("exercise.task", text.Side(study.Subject)))
	}
	switch verdict {
	case review.Right:
		p.Notice = say("guess.solved")
	case review.Wrong:
		p.Notice = say("guess.unsolved")
	default:
		p.Notice = guessNotices[verdict]
	}
	switch {
	case !c.Game.Seated():
	case study.Playing:
		p.Prompt = say("prompt.exercise#playing")
	case study.Moment == review.AtDecision:
		p.Prompt = say("prompt.exercise#decision")
	case study.Moment == review.AtEnd && anotherMistake(c):
		p.Prompt = say("prompt.exercise#next")
	case study.Moment == review.AtEnd:
		p.Prompt = say("prompt.exercise#done")
	}
}

func anotherMistake(c *ui.Context) bool {
	exercise := c.Game.Scene.Study.Exercise
	return exercise.Game != "" && c.Profile.GetPractice().Next(exercise.Game, exercise.Turn) != nil
}

// afterExercise goes to the next mistake, or back to where the exercise was chosen.
func afterExercise(c *ui.Context) ui.Effect {
	if anotherMistake(c) {
		return ui.Do(ui.Practise{After: *c.Game.Scene.Study.Exercise}).Else(leaveExercise)(c)
	}
	return leaveExercise(c)
}

func leaveExercise(c *ui.Context) ui.Effect {
	mistake := c.Game != nil && c.Game.Reviewing() && c.Game.Scene.Study.Exercise != nil && c.Game.Scene.Study.Exercise.Game != ""
	c.Keep(1)
	if c.Open(Trainer{}); mistake {
		c.Stack.Top().Row = "trainer.practice"
		c.Open(Practice{})
	} else {
		c.Stack.Top().Row = "trainer.puzzle"
	}
	return nil
}
