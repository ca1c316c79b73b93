package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

var errNoDice = errors.New(`it has no "dice", and no position with dice`)

// isTurn reports whether an entry of a list is a turn, and not a game or a move.
func isTurn(v jsonfile.Value) bool {
	return find(v, gameFields, turnsOfGame).Value == nil &&
		(find(v, turnFields, diceOfTurn).Value != nil || find(v, turnFields, moverOfTurn).Value != nil && find(v, turnFields, before).Value != nil)
}

// read takes one entry of a turn list. A turn without dice takes those of its position, or else has none.
func (t *Turn) read(v jsonfile.Value) error {
	if !v.IsObject() {
		return fmt.Errorf("a turn is an object with dice and moves, not %.24q", v[:min(len(v), 24)])
	}
	if err := readFields(v, turnFields, t.readField); err != nil {
		return err
	}
	if t.movesField == "" {
		t.strayField = strayMoves(v)
	}
	for _, p := range t.positions {
		if p.when != before || p.dice() == "" {
			continue
		}
		dice, err := parseRoll(p.dice())
		if err == nil {
			err = t.setDice(p.field, dice)
		}
		if err != nil {
			return blame(p.field, err)
		}
	}
	return nil
}

func (t *Turn) readField(m meaning, f jsonfile.Field) (err error) {
	switch m {
	case diceOfTurn:
		dice, err := readRoll(f.Value)
		if err != nil {
			return err
		}
		return t.setDice(f.Name(), dice)
	case movesOfTurn:
		actions, err := readMoves(f)
		if err == nil && t.movesField != "" && !slices.Equal(actions, t.Actions) {
			return disagreement(t.movesField, f.Name())
		}
		t.Actions, t.movesField = actions, f.Name()
		return err
	case moverOfTurn:
		return readSide(&t.mover, f)
	case numberOfTurn:
		number, err := looseOf(f.Value)
		if t.number != 0 && t.number != int(number.number()) {
			return errors.New("it has two different numbers")
		}
		t.number = int(number.number())
		return err
	default:
		t.positions, err = appendPosition(t.positions, f, m)
		return err
	}
}

// setDice keeps the order that they were rolled in, if one of the fields has it.
func (t *Turn) setDice(field string, dice roll) error {
	switch {
	case t.diceField != "" && dice.sorted() != roll(t.Dice).sorted():
		return disagreement(t.diceField, field)
	case t.diceField == "" || strings.EqualFold(field, "dice"):
		t.Dice, t.diceField = dice, field
	}
	return nil
}

func readSide(side *stated[engine.Side], f jsonfile.Field) error {
	colour, err := looseOf(f.Value)
	if err != nil || colour == "" {
		return err
	}
	named, known := sides[colour.lower()]
	if !known {
		return fmt.Errorf("the active colour is w, b, White or Black, not %.24q", colour)
	}
	return side.set(f.Name(), named)
}

// strayMoves returns the name of an unknown field that holds moves, since they must not be lost unnoticed.
func strayMoves(turn jsonfile.Value) string {
	const shortest, longest = len(`"e2e4"`), 256
	looked := 0
	for f := range turn.Fields() {
		if len(f.Value) < shortest || len(f.Value) > longest || turnFields.Of(f) != ignored {
			continue
		}
		if actions, err := readMoves(f); err == nil && len(actions) > 0 && !strings.Contains(strings.ToLower(f.Name()), "legal") {
			return f.Name()
		}
		if looked++; looked == maxKnownFields {
			break
		}
	}
	return ""
}
