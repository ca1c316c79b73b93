package arena

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rollroom/rollroom/engine"
)

const pass = "pass"

// FormatTurn writes a turn as a program answers: its actions, or "pass".
func FormatTurn(turn []engine.Action) string {
	if len(turn) == 0 {
		return pass
	}
	words := make([]string, len(turn))
	for i, action := range turn {
		words[i] = action.String()
	}
	return strings.Join(words, " ")
}

// parseTurn reads an answer, and accepts only a whole legal turn.
func parseTurn(game engine.Game, answer string) ([]engine.Action, error) {
	words := strings.Fields(strings.TrimPrefix(answer, "\ufeff"))
	if len(words) == 0 {
		return nil, errors.New("an empty line is no turn: write the actions, or pass")
	}
	if len(words) == 1 && words[0] == pass {
		words = nil
	}
	var turn []engine.Action
	for _, word := range words {
		action, err := engine.ParseAction(word)
		if err == nil {
			err = game.Play(action)
		}
		if err != nil {
			return nil, fmt.Errorf("the turn is illegal: %w", err)
		}
		turn = append(turn, action)
	}
	if left := game.Actions(nil); len(left) > 0 {
		return nil, fmt.Errorf("the turn is incomplete: it must go on, for instance with %v", left[0])
	}
	return turn, nil
}
