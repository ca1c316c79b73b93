package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/engine"
)

// Replay is a record that has been found to keep to the rules.
type Replay struct {
	// Final is the game after the last turn. That turn is left open if it
	// captured the king or was cut short.
	Final engine.Game

	result engine.Outcome
	turns  []replayedTurn
}

type replayedTurn struct {
	mover   engine.Side
	blocked bool // the roll had no legal action
	partial bool // the game stopped before the turn was complete
}

// Result returns "1-0", "0-1", "1/2-1/2" or "*". Where the rules did not end the
// game, as after a resignation, it is the result that the record states.
func (r *Replay) Result() string { return results[r.result] }

// Replay plays every turn through the engine, and compares the movers, placements
// and result that the record states. Only the last turn may be incomplete. An
// error names the turn, counting both sides' rolls from 1, and the cause.
func (r *Record) Replay() (*Replay, error) {
	replay := &Replay{Final: r.start}
	for i, t := range r.turns {
		played, err := t.play(&replay.Final)
		if err == nil && played.partial && i < len(r.turns)-1 {
			err = fmt.Errorf("the turn stops early: %v could still be played", replay.Final.Actions(nil)[0])
		}
		if err == nil {
			err = checkPlacement(replay.Final, t.after)
		}
		if err != nil {
			return nil, fmt.Errorf("turn %d: %w", i+1, err)
		}
		replay.turns = append(replay.turns, played)
	}
	if err := checkPlacement(replay.Final, r.final); err != nil {
		return nil, fmt.Errorf("final position: %w", err)
	}
	replay.result = cmp.Or(replay.Final.Outcome(), r.result)
	if r.result != engine.Ongoing && r.result != replay.result {
		return nil, fmt.Errorf("the record states the result %s, but its turns give %s", results[r.result], replay.Result())
	}
	return replay, nil
}

func (t turn) play(game *engine.Game) (replayedTurn, error) {
	played := replayedTurn{mover: game.Mover()}
	if err := t.rollOn(game); err != nil {
		return played, err
	}
	if t.mover != nil && *t.mover != played.mover {
		return played, fmt.Errorf("the record gives the turn to %v, but %v is to move", *t.mover, played.mover)
	}
	for _, action := range t.actions {
		if err := game.Play(action); err != nil {
			return played, err
		}
	}
	played.partial = len(game.Actions(nil)) > 0
	played.blocked = len(t.actions) == 0 && !played.partial
	if played.partial || game.Outcome() != engine.Ongoing {
		return played, nil
	}
	return played, game.EndTurn()
}

// rollOn rolls the turn's dice, unless the start position came with them.
func (t turn) rollOn(game *engine.Game) error {
	if !game.Rolled() || game.Outcome() != engine.Ongoing {
		return game.Roll(t.roll)
	}
	var given []engine.Kind
	for _, die := range game.Dice() {
		given = append(given, die.Kind)
	}
	slices.Sort(given)
	slices.Sort(t.roll[:])
	if !slices.Equal(given, t.roll[:]) {
		return errors.New("the dice differ from those of the start position")
	}
	return nil
}

// checkPlacement compares the pieces alone, because tools disagree about the
// other fields of a position between turns.
func checkPlacement(game engine.Game, stated string) error {
	stated, _, _ = strings.Cut(strings.TrimSpace(stated), " ")
	reached, _, _ := strings.Cut(game.DFEN(), " ")
	if stated != "" && stated != reached {
		return fmt.Errorf("the record states the placement %.80q, but its actions give %q", stated, reached)
	}
	return nil
}
