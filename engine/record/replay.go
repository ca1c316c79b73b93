package record

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

var results = [...]string{engine.WhiteWins: "1-0", engine.BlackWins: "0-1", engine.Drawn: "1/2-1/2"}

var wins = [...]engine.Outcome{engine.White: engine.WhiteWins, engine.Black: engine.BlackWins}

// replay plays every turn, and compares the movers, positions and result that the file states.
func (r *Record) replay() error {
	r.Final = r.Start
	for i := range r.Turns {
		if err := r.Turns[i].play(&r.Final, i == len(r.Turns)-1); err != nil {
			return fmt.Errorf("turn %d: %w", i+1, err)
		}
	}
	for _, p := range r.positions {
		if err := p.check(&r.Start, &r.Final); err != nil {
			return fmt.Errorf("%s position: %w", map[bool]string{true: "start", false: "final"}[p.when == before], err)
		}
	}
	reached := cmp.Or(r.Final.Outcome(), r.Result)
	if r.Result != engine.Ongoing && r.Result != reached {
		return jsonfile.In(r.resultField, fmt.Errorf("the record states the result %s, but its turns give %s", results[r.Result], results[reached]))
	}
	r.Result = reached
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

// play leaves the last turn open if it stops early.
func (t *Turn) play(game *engine.Game, last bool) error {
	start := *game
	if err := t.rollOn(game); err != nil {
		return jsonfile.In(t.diceField, err)
	}
	if t.mover.field != "" && t.mover.value != game.Mover() {
		return jsonfile.In(t.mover.field, fmt.Errorf("the record gives the turn to %v, but %v is to move", t.mover.value, game.Mover()))
	}
	if err := t.checkPositions(&start, nil); err != nil {
		return err
	}
	for _, action := range t.Actions {
		if err := game.Play(action); err != nil {
			return jsonfile.In(t.movesField, err)
		}
	}
	switch left := game.Actions(nil); {
	case len(left) > 0 && t.movesField == "" && t.strayField != "":
		return fmt.Errorf(`it has no "moves"; if %q holds them, rename it`, t.strayField)
	case len(left) > 0 && !last:
		return jsonfile.In(cmp.Or(t.movesField, "moves"), fmt.Errorf("the turn stops early: %v could still be played", left[0]))
	case len(left) == 0 && game.Outcome() == engine.Ongoing:
		if err := game.EndTurn(); err != nil {
			return err
		}
	}
	return t.checkPositions(&start, game)
}

// checkPositions checks those from before the turn if end is nil, and otherwise the rest.
func (t *Turn) checkPositions(start, end *engine.Game) error {
	for _, p := range t.positions {
		if (p.when == before) != (end == nil) {
			continue
		}
		if err := p.check(start, end); err != nil {
			return err
		}
	}
	return nil
}

// rollOn rolls the turn's dice, unless the start position came with them.
func (t *Turn) rollOn(game *engine.Game) error {
	if !game.Rolled() || game.Outcome() != engine.Ongoing {
		return game.Roll(t.Dice)
	}
	var given roll
	for i, die := range game.Dice() {
		given[i] = die.Kind
	}
	if given.sorted() != roll(t.Dice).sorted() {
		return errors.New("the dice differ from those of the start position")
	}
	return nil
}
