package trainer

import (
	"errors"
	"slices"
	"time"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// guess is the viewer's own actions on the roll of a pre-move stop.
type guess struct {
	names   []string
	actions []*pb.Action
	game    games.Game // after them
}

// atDecision reports whether the review rests where a turn can be guessed.
func (r *Review) atDecision() bool {
	stop := r.stopBeyond(r.frame+1, -1)
	return !r.playing() && stop.Kind == replay.PreMove && !stop.Partial
}

func guessing(actions []string) *stored.Event {
	return &stored.Event{Kind: &stored.Event_Guessing{Guessing: &stored.Guess{Actions: actions}}}
}

func (r *Review) decideGuess(c stage.Command) (*stored.Event, error) {
	switch {
	case c.Verb == stage.Back:
		return r.takeBack(), nil
	case c.Verb == stage.Play:
		return r.extend(r.guess.names, c.Text)
	case r.Entry != nil:
		return r.enter(c)
	case c.Verb == stage.OK || c.Verb == stage.PointSquare:
		return &stored.Event{Kind: &stored.Event_Guessed{Guessed: &stored.Guess{Actions: r.guess.names}}}, nil
	default:
		return nil, nil
	}
}

// enter is the cursor of a match.
func (r *Review) enter(c stage.Command) (*stored.Event, error) {
	if c.Verb == stage.PointSquare || c.Verb == stage.PointOption {
		if hit, err := r.Aim(c); !hit {
			r.Entry.Back(false)
			r.ChoiceChanged()
			return nil, err
		}
		c.Verb = stage.OK
	}
	switch c.Verb {
	case stage.Arrow:
		r.Arrow(c.Direction, c.Repeat)
	case stage.Menu:
		r.Entry.Menu()
		r.ChoiceChanged()
	case stage.Restore:
		return nil, r.Restore(c.Seen, c.Focus)
	case stage.OK:
		if move := r.Choose(); move != "" {
			return r.extend(r.guess.names, move)
		}
	default:
		return nil, stage.ErrNotNow
	}
	return nil, nil
}

// takeBack undoes the latest of a choice, an action, and the start of the guess.
func (r *Review) takeBack() *stored.Event {
	switch names := r.guess.names; {
	case r.Entry != nil && r.Entry.CanBack(false):
		r.Entry.Back(false)
		r.ChoiceChanged()
		return nil
	case len(names) > 0:
		return guessing(names[:len(names)-1])
	default:
		return went(r.stopBeyond(r.frame+1, -1))
	}
}

func (r *Review) extend(names []string, name string) (*stored.Event, error) {
	g, err := play(r.shown().Game, append(slices.Clip(names), name))
	if err != nil {
		return nil, stage.ErrIllegal
	}
	return guessing(g.names), nil
}

func play(game games.Game, names []string) (*guess, error) {
	g := &guess{game: game}
	for _, name := range names {
		next, action, err := g.game.Play(name)
		if err != nil {
			return nil, err
		}
		g.game, g.actions, g.names = next, append(g.actions, action), append(g.names, action.GetName())
	}
	return g, nil
}

func (r *Review) readGuess(names []string) (*guess, error) {
	if !r.atDecision() {
		return nil, errors.New("there is no turn to guess")
	}
	return play(r.shown().Game, names)
}

func (r *Review) applyGuessing(names []string) error {
	g, err := r.readGuess(names)
	if err != nil {
		return err
	}
	board := g.game.Size()
	board.Flipped = r.subject == games.Black
	at := board.Seed()
	if before := r.guess; before != nil && len(before.actions) > len(names) {
		r.show(before.actions[len(names)], -1)
		at, _ = cursor.ParseSquare(r.lastAction.GetSlides()[0].GetTo())
	} else if len(names) > 0 {
		r.show(g.actions[len(names)-1], 1)
		at, _ = cursor.ParseSquare(r.lastAction.GetSlides()[0].GetTo())
		r.MeaningChanged()
	}
	r.guess, r.Entry = g, nil
	if moves := g.game.Moves(); len(moves) > 0 {
		r.Entry = entry.New(board, moves, at)
	}
	r.ChoiceChanged()
	return nil
}

func (r *Review) dropGuess() {
	if r.guess != nil && len(r.guess.actions) > 0 {
		r.lastAction = nil
	}
	r.guess, r.Entry = nil, nil
	r.ChoiceChanged()
}

// applyGuessed judges a guess, puts the pieces back, and plays the real turn.
func (r *Review) applyGuessed(names []string, now time.Time) error {
	g, err := r.readGuess(names)
	if err != nil {
		return err
	}
	turn := r.shown().Turn
	played := r.replay.Frames[r.frame+len(r.replay.Turns[turn-1].Actions)].Game
	r.notes[turn-1].guessed(judge(g.game, played), review.Line{Actions: g.names, Chance: chanceAfter(g.game)})
	r.dropGuess()
	r.MeaningChanged()
	r.target = r.nextRest().Frame
	r.schedule(now)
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
