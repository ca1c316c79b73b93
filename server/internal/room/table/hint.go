package table

import (
	"slices"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// A hint is the strongest bot's plan for a person's turn. It is not stored.

// StrongestLevel names the bot that gives hints and analyses.
func StrongestLevel() string {
	levels := bot.Levels()
	return levels[len(levels)-1].String()
}

func (t *Table) mayHint(side pb.Side) bool {
	return t.setup.GetMode() == pb.Mode_MODE_BOT && !t.setup.GetRated() && !t.lesson() && t.checkChoosing(side) == nil
}

func (t *Table) askForHint(side pb.Side) error {
	if !t.mayHint(side) {
		return stage.ErrNotNow
	}
	t.hintAskedAt = t.Stamp.MeaningAt
	t.Redraw()
	t.showHint()
	return nil
}

// showHint takes the plan's next move as far as its last OK, which is the person's to press.
func (t *Table) showHint() {
	if len(t.plan) == 0 || !t.personChoosing() {
		return
	}
	moves := t.game.Moves()
	at := slices.IndexFunc(moves, func(m entry.Move) bool { return m.Name == t.plan[0] })
	if at < 0 {
		return
	}
	var path []cursor.Square
	for _, step := range moves[at].Steps {
		if step.Option == "" {
			path = append(path, step.Square)
		}
	}
	t.Entry.Restore(path[:len(path)-1], path[len(path)-1], -1)
	t.ChoiceChanged()
}

// hint returns the hinted action in words, or nil.
func (t *Table) hint() *pb.Text {
	if len(t.plan) == 0 {
		return nil
	}
	_, action, _ := t.game.Play(t.plan[0])
	return action.GetSpoken()
}
