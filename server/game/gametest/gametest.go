// Package gametest checks that a game keeps the contract of package game.
package gametest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	gamesPerStart = 10
	maxTurns      = 5000
)

// Run fails the test unless the game keeps its contract through random games
// from the usual start, and from each of the other positions given. The games are
// the same on every run, and a failure names the position.
//
// It checks all that a server does, and also that positions never change, that
// the same moves give the same positions, that Start reads what String wrote,
// that Play refuses an unknown name, that each bot plays a legal turn, and that
// a game ends within 5,000 turns.
func Run(t testing.TB, rules game.Rules, positions ...string) {
	t.Helper()
	library, err := games.NewLibrary([]game.Rules{rules})
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range append([]string{""}, positions...) {
		for seed := range uint64(gamesPerStart) {
			w := walk{rules: rules, random: rand.New(rand.NewPCG(seed, 0))}
			if err := w.play(library, text); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// walk plays one game twice: on a table, which checks what a server does, and directly.
type walk struct {
	rules  game.Rules
	random *rand.Rand
	table  games.Game
	at     game.Position
}

func (w *walk) play(library games.Library, text string) (err error) {
	if w.table, err = library.Start(&stored.Setup{Variant: library.Variants()[0], Position: text}); err != nil {
		return fmt.Errorf("from %q: %w", text, err)
	}
	if w.at, err = w.rules.Start(text); err != nil {
		return err
	}
	for turn := 0; w.table.Result() == nil; turn++ {
		if turn == maxTurns {
			return fmt.Errorf("at %q: the game has not ended after %d turns", w.at, maxTurns)
		}
		if err := w.turn(turn); err != nil {
			return fmt.Errorf("at %q: %w", w.at, err)
		}
	}
	return nil
}

func (w *walk) turn(number int) (err error) {
	if err := w.checkText(); err != nil {
		return err
	}
	if w.table.NeedsRoll() {
		faces := [3]byte{w.die(), w.die(), w.die()}
		rolled, err := w.table.Roll(faces[:])
		if err := w.follow(rolled, err, func() (game.Position, error) { return w.at.(game.Dice).Roll(faces) }); err != nil {
			return err
		}
	}
	// Bots skip the first turn, where a plainer flaw would be reported as theirs.
	if levels := []bot.Level{bot.Easy, bot.Medium, bot.Hard, bot.Expert}; number >= 1 && number <= len(levels) {
		if _, err := w.table.Plan(levels[number-1].String(), w.random, nil); err != nil {
			return err
		}
	}
	for moves := w.table.Moves(); len(moves) > 0; moves = w.table.Moves() {
		if _, err := w.at.Play("no such move"); err == nil {
			return errors.New("a move that Moves does not list was played")
		}
		name := moves[w.random.IntN(len(moves))].Name
		played, _, err := w.table.Play(name)
		if err := w.follow(played, err, func() (game.Position, error) { return w.at.Play(name) }); err != nil {
			return err
		}
	}
	if w.table.Result() != nil {
		return nil
	}
	passed, err := w.table.Pass()
	if dice, ok := w.at.(game.Dice); ok {
		return w.follow(passed, err, dice.EndTurn)
	}
	w.table = passed
	return err
}

func (w *walk) die() byte { return byte(1 + w.random.IntN(6)) }

// follow repeats directly the step that the table has taken.
func (w *walk) follow(table games.Game, err error, step func() (game.Position, error)) error {
	if err != nil {
		return err
	}
	before := w.observe(w.at)
	next, err := step()
	switch {
	case err != nil:
		return err
	case !reflect.DeepEqual(before, w.observe(w.at)):
		return errors.New("a position changed when it was played on")
	case next.String() != table.Notation():
		return fmt.Errorf("the same step gave both %q and %q", next, table.Notation())
	}
	w.table, w.at = table, next
	return nil
}

func (w *walk) checkText() error {
	again, err := w.rules.Start(w.at.String())
	if err != nil {
		return fmt.Errorf("the position's own text is refused: %w", err)
	}
	if !reflect.DeepEqual(w.observe(again), w.observe(w.at)) {
		return errors.New("the position's own text is read as another position")
	}
	return nil
}

type observation struct {
	text   string
	cells  []byte
	mover  game.Side
	moves  []string
	result game.Result
}

func (w *walk) observe(at game.Position) observation {
	seen := observation{text: at.String(), mover: at.Mover(), result: at.Result()}
	for rank := range w.rules.Ranks {
		for file := range w.rules.Files {
			seen.cells = append(seen.cells, at.At(game.Square{File: int8(file), Rank: int8(rank)}))
		}
	}
	for _, move := range at.Moves() {
		seen.moves = append(seen.moves, fmt.Sprint(move))
	}
	slices.Sort(seen.moves)
	return seen
}
