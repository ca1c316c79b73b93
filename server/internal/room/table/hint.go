package table

import (
	"slices"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// A hint is the strongest bot's plan for a person's turn. The log says only which actions had one.

// StrongestLevel names the bot that gives hints and analyses.
func StrongestLevel() string {
	levels := bot.Levels()
	return levels[len(levels)-1].String()
}

func (p *planner) mayHint(side pb.Side) bool {
	return p.match.setup.GetMode() == pb.Mode_MODE_BOT && !p.match.setup.Competitive() && !p.match.lesson() && p.focus.checkChoosing(side) == nil
}

func (p *planner) askForHint(side pb.Side) error {
	if !p.mayHint(side) {
		return stage.ErrNotNow
	}
	p.hintAskedAt = p.surface.Stamp.MeaningAt
	p.surface.Redraw()
	p.showHint()
	return nil
}

// markHinted notes on a person's action, if there is one, that a hint was showing, whether or not they took it.
func (p *planner) markHinted(acted *stored.Acted) {
	if acted != nil && len(p.plan) > 0 && !p.match.mover().isBot() {
		acted.Hinted = true
	}
}

// showHint takes the plan's next move as far as its last OK, which is the person's to press.
func (p *planner) showHint() {
	if len(p.plan) == 0 || !p.focus.personChoosing() {
		return
	}
	moves := p.match.game.Moves()
	at := slices.IndexFunc(moves, func(m entry.Move) bool { return m.Name == p.plan[0] })
	if at < 0 {
		return
	}
	var path []cursor.Square
	var option string
	for _, step := range moves[at].Steps {
		if step.Option == "" {
			path = append(path, step.Square)
		} else {
			option = step.Option
		}
	}
	before, last := path[:len(path)-1], path[len(path)-1]
	// An option, such as what a pawn becomes, is opened with the focus on the hinted one.
	if p.surface.Entry.Restore(before, last, 0) {
		options, _ := p.surface.Entry.Options()
		p.surface.Entry.Restore(before, last, slices.Index(options, option))
	} else {
		p.surface.Entry.Restore(before, last, -1)
	}
	p.surface.ChoiceChanged()
}

// hint returns the hinted action in words, or the zero Text.
func (p *planner) hint() text.Text {
	if len(p.plan) == 0 {
		return text.Text{}
	}
	_, action, _ := p.match.game.Play(p.plan[0])
	return action.Words
}
