package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/engine"
)

var results = [...]string{engine.WhiteWins: "1-0", engine.BlackWins: "0-1", engine.Drawn: "1/2-1/2"}

var wins = [...]engine.Outcome{engine.White: engine.WhiteWins, engine.Black: engine.BlackWins}

// replay plays every turn, and compares the movers, placements and result that the file states.
func (r *Record) replay() error {
	r.Final = r.Start
	for i, t := range r.Turns {
		err := t.play(&r.Final)
		if left := r.Final.Actions(nil); err == nil && len(left) > 0 && i < len(r.Turns)-1 {
			err = fmt.Errorf("the turn stops early: %v could still be played", left[0])
		}
		if err == nil {
			err = checkPlacement(r.Final, t.after)
		}
		if err != nil {
			return fmt.Errorf("turn %d: %w", i+1, err)
		}
	}
	if err := checkPlacement(r.Final, r.final); err != nil {
		return fmt.Errorf("final position: %w", err)
	}
	stated := r.Result
	if r.Result = cmp.Or(r.Final.Outcome(), stated); stated != engine.Ongoing && stated != r.Result {
		return fmt.Errorf("the record states the result %s, but its turns give %s", results[stated], results[r.Result])
	}
	r.confirmDecline()
	return nil
}

// confirmDecline believes in a declined double only between turns, and if the side to move won.
func (r *Record) confirmDecline() {
	if r.Termination != doubleDeclined {
		return
	}
	offererWins := wins[r.Final.Mover()]
	if r.Final.Rolled() || r.Final.Outcome() != engine.Ongoing || cmp.Or(r.Result, offererWins) != offererWins {
		r.Termination = ""
	} else {
		r.Doubling, r.Result = true, offererWins
	}
}

func (t Turn) play(game *engine.Game) error {
	if err := t.rollOn(game); err != nil {
		return err
	}
	if t.mover != nil && *t.mover != game.Mover() {
		return fmt.Errorf("the record gives the turn to %v, but %v is to move", *t.mover, game.Mover())
	}
	for _, action := range t.Actions {
		if err := game.Play(action); err != nil {
			return err
		}
	}
	if len(game.Actions(nil)) > 0 || game.Outcome() != engine.Ongoing {
		return nil
	}
	return game.EndTurn()
}

// rollOn rolls the turn's dice, unless the start position came with them.
func (t Turn) rollOn(game *engine.Game) error {
	if !game.Rolled() || game.Outcome() != engine.Ongoing {
		return game.Roll(t.Dice)
	}
	var given []engine.Kind
	for _, die := range game.Dice() {
		given = append(given, die.Kind)
	}
	slices.Sort(given)
	slices.Sort(t.Dice[:])
	if !slices.Equal(given, t.Dice[:]) {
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
