package trainer

import (
	"errors"
	"slices"
	"time"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	"github.com/rollroom/rollroom/server/internal/room/analysis"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// guesser lets the viewer enter a turn, and judges it.
type guesser struct {
	surface  *stage.Surface
	playback *playback
	coach    *coach
	current  *guess // nil unless one is being entered
}

// guess is the viewer's own actions on the roll of a pre-move stop.
type guess struct {
	names   []string
	actions []games.Action
	game    games.Game // after them
}

func guessing(actions []string) *stored.Event {
	return &stored.Event{Kind: &stored.Event_Guessing{Guessing: &stored.Guess{Actions: actions}}}
}

func (g *guesser) decide(c stage.Command) (*stored.Event, error) {
	switch {
	case c.Verb == stage.Back:
		return g.takeBack(), nil
	case c.Verb == stage.Play:
		return g.extend(g.current.names, c.Text)
	case g.surface.Entry != nil:
		return g.enter(c)
	case c.Verb == stage.OK || c.Verb == stage.PointSquare:
		guess := &stored.Guess{Actions: g.current.names}
		if g.coach.quick {
			guess.Chance = new(analysis.Chance(g.playback.shown().Game, g.current.names))
		}
		return &stored.Event{Kind: &stored.Event_Guessed{Guessed: guess}}, nil
	default:
		return nil, nil
	}
}

// enter moves the cursor and chooses, as in a match.
func (g *guesser) enter(c stage.Command) (*stored.Event, error) {
	if c.Verb == stage.PointSquare || c.Verb == stage.PointOption {
		if hit, err := g.surface.Aim(c); !hit {
			g.surface.Entry.Back(false)
			g.surface.ChoiceChanged()
			return nil, err
		}
		c.Verb = stage.OK
	}
	switch c.Verb {
	case stage.Arrow:
		g.surface.Arrow(c.Direction, c.Repeat)
	case stage.Menu:
		g.surface.Entry.Menu()
		g.surface.ChoiceChanged()
	case stage.Restore:
		return nil, g.surface.Restore(c.Seen, c.Focus)
	case stage.OK:
		if move := g.surface.Choose(); move != "" {
			return g.extend(g.current.names, move)
		}
	default:
		return nil, stage.ErrNotNow
	}
	return nil, nil
}

// takeBack undoes the latest of a choice, an action, and the start of the guess.
func (g *guesser) takeBack() *stored.Event {
	switch names := g.current.names; {
	case g.surface.Entry != nil && g.surface.Entry.CanBack(false):
		g.surface.Entry.Back(false)
		g.surface.ChoiceChanged()
		return nil
	case len(names) > 0:
		return guessing(names[:len(names)-1])
	default:
		return went(g.playback.stopBeyond(g.playback.frame+1, -1))
	}
}

func (g *guesser) extend(names []string, name string) (*stored.Event, error) {
	made, err := play(g.playback.shown().Game, append(slices.Clip(names), name))
	if err != nil {
		return nil, stage.ErrIllegal
	}
	return guessing(made.names), nil
}

func play(game games.Game, names []string) (*guess, error) {
	made := &guess{game: game}
	for _, name := range names {
		next, action, err := made.game.Play(name)
		if err != nil {
			return nil, err
		}
		made.game, made.actions, made.names = next, append(made.actions, action), append(made.names, action.GetName())
	}
	return made, nil
}

func (g *guesser) read(names []string) (*guess, error) {
	if !g.playback.atDecision() {
		return nil, errors.New("there is no turn to guess")
	}
	return play(g.playback.shown().Game, names)
}

func (g *guesser) applyGuessing(names []string) error {
	made, err := g.read(names)
	if err != nil {
		return err
	}
	board := made.game.Size()
	board.Flipped = g.playback.subject == games.Black
	at := board.Seed()
	if before := g.current; before != nil && len(before.actions) > len(names) {
		undone := before.actions[len(names)]
		g.playback.undo(undone)
		at, _ = cursor.ParseSquare(undone.GetSlides()[0].GetFrom())
	} else if len(names) > 0 {
		g.playback.show(made.actions)
		at, _ = cursor.ParseSquare(made.actions[len(names)-1].GetSlides()[0].GetTo())
		g.surface.MeaningChanged()
	}
	g.current, g.surface.Entry = made, nil
	if moves := made.game.Moves(); len(moves) > 0 {
		g.surface.Entry = entry.New(board, moves, at)
	}
	g.surface.ChoiceChanged()
	return nil
}

func (g *guesser) drop() {
	if g.current != nil && len(g.current.actions) > 0 {
		g.playback.lastActions = nil
	}
	g.current, g.surface.Entry = nil, nil
	g.surface.ChoiceChanged()
}

// applyGuessed judges a guess, puts the pieces back, and plays the real turn.
func (g *guesser) applyGuessed(guess *stored.Guess, now time.Time) error {
	made, err := g.read(guess.GetActions())
	if err != nil {
		return err
	}
	turn := g.playback.shown().Turn
	played := g.playback.replay.Frames[g.playback.frame+len(g.playback.replay.Turns[turn-1].Actions)].Game
	g.coach.guessed(turn, &attempt{guess, judge(made.game, played)})
	g.drop()
	g.surface.MeaningChanged()
	g.playback.target = g.playback.nextRest().Frame
	g.coach.reveal()
	g.playback.schedule(now)
	return nil
}

// judge compares where two turns end, whatever their routes.
func judge(guessed, played games.Game) review.Verdict {
	switch {
	case wins(guessed) && !wins(played):
		return review.Better
	case wins(guessed) || slices.Equal(guessed.Board().GetRows(), played.Board().GetRows()):
		return review.Right
	default:
		return review.Wrong
	}
}

func wins(game games.Game) bool { return game.Result().GetWinner() == game.Mover() }
