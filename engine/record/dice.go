package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

type roll [3]engine.Kind

// A letter's case says nothing: some tools keep it for the side, and some do not.
var faceNames = map[string]engine.Kind{
	"p": engine.Pawn, "n": engine.Knight, "b": engine.Bishop, "r": engine.Rook, "q": engine.Queen, "k": engine.King,
	"pawn": engine.Pawn, "knight": engine.Knight, "bishop": engine.Bishop, "rook": engine.Rook, "queen": engine.Queen, "king": engine.King,
}

func (r roll) sorted() roll {
	slices.Sort(r[:])
	return r
}

// readRoll takes a list of faces, or a text or a number that has all three.
func readRoll(v jsonfile.Value) (roll, error) {
	if !v.IsList() {
		text, err := v.Text()
		if err != nil {
			return roll{}, err
		}
		return parseRoll(text)
	}
	var dice roll
	count := 0
	for die := range v.Entries() {
		if count++; count > len(dice) {
			continue
		}
		if len(die) == 1 && die[0] >= '1' && die[0] <= '6' { // as most files have it
			dice[count-1] = engine.Kind(die[0] - '0')
			continue
		}
		if inner := find(die, dieFields, diceOfTurn); inner.Value != nil {
			die = inner.Value
		}
		face, err := looseOf(die)
		if err == nil {
			dice[count-1], err = face.die()
		}
		if err != nil {
			return dice, err
		}
	}
	return dice, checkCount(count)
}

// parseRoll takes such as "BBN", "233", "2-3-3", "n, b, b" or "{2,3,3}".
func parseRoll(text string) (dice roll, err error) {
	faces := splitList(text)
	if len(faces) == 1 {
		faces = strings.Split(faces[0], map[bool]string{true: "-"}[strings.Contains(faces[0], "-")])
	}
	for i, face := range faces[:min(len(faces), len(dice))] {
		if dice[i], err = loose(face).die(); err != nil {
			return dice, err
		}
	}
	return dice, checkCount(len(faces))
}

// splitList parts a list that was written as text, as by a database or a spreadsheet.
func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\u00a0,;|/+[]{}()\"'", r) })
}

func checkCount(count int) error {
	if count != len(roll{}) {
		return fmt.Errorf("a roll has three dice, not %d", count)
	}
	return nil
}

func (l loose) die() (engine.Kind, error) {
	if kind, named := faceNames[l.lower()]; named {
		return kind, nil
	}
	if face := l.number(); face >= 1 && face <= 6 && face == float64(int(face)) {
		return engine.Kind(face), nil
	}
	return 0, fmt.Errorf("a die shows 1 to 6 or a letter of PNBRQK, not %.24q", l)
}
