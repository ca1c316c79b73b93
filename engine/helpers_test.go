package engine

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

const nineQueens = "7K/Q7/6Q1/1Q6/8/2Q1Q1Q1/Q7/k2Q1Q2 w - - 0 60 QQQ"

// gameAfter parses a DFEN and plays actions on it; "end" ends the turn.
func gameAfter(t testing.TB, dfen, actions string) Game {
	t.Helper()
	game, err := ParseDFEN(dfen)
	if err != nil {
		t.Fatal(err)
	}
	for word := range strings.FieldsSeq(actions) {
		if err := step(&game, word); err != nil {
			t.Fatalf("%s: %v", dfen, err)
		}
	}
	return game
}

func step(game *Game, word string) error {
	if word == "end" {
		return game.EndTurn()
	}
	action, err := ParseAction(word)
	if err != nil {
		return err
	}
	return game.Play(action)
}

func spell(actions []Action) (words []string) {
	for _, action := range actions {
		words = append(words, action.String())
	}
	return words
}

func sortedActions(game Game) []string {
	return slices.Sorted(slices.Values(spell(game.Actions(nil))))
}

func sortedTurns(game Game) (turns []string) {
	for turn := range game.Turns() {
		turns = append(turns, strings.Join(spell(turn), " "))
	}
	slices.Sort(turns)
	return turns
}

func everyRoll() (rolls [][3]Kind) {
	for i := range Kind(216) {
		rolls = append(rolls, [3]Kind{1 + i/36, 1 + i/6%6, 1 + i%6})
	}
	return rolls
}

// vector is a line of testdata, computed by fortemate/dicechess-engine.
type vector struct {
	DFEN, SHA256, After string
	First, Line         []string
	Turns, Count        int
}

func vectors(t testing.TB, name string) (all []vector) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var v vector
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		all = append(all, v)
	}
	return all
}
