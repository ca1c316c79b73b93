package record

import (
	"errors"
	"fmt"

	"github.com/rollroom/rollroom/internal/jsonfile"
)

// maxGames is the most games that [Split] finds in one file.
const maxGames = 10_000

// maxDepth is how many envelopes and lists may be around a game.
const maxDepth = 4

var errTooManyGames = fmt.Errorf("the file has more than the limit of %d games", maxGames)

// Split returns the text of each game in a file of at most [MaxBytes], for [Parse]. There are 1 to
// 10,000. They may be in a list, in an envelope such as {"games":[…]}, or one after another. In a
// file with a game on each line, a line that is not JSON counts as a game, so that it spoils no other.
func Split(text []byte) ([][]byte, error) {
	if len(text) > MaxBytes {
		return nil, errTooLarge
	}
	values, err := jsonfile.Sequence(text)
	if err != nil {
		return nil, err
	}
	var games [][]byte
	for value, valid := range values {
		if valid {
			games = appendGames(games, value, 0)
		} else {
			games = append(games, value)
		}
		if len(games) > maxGames {
			return nil, errTooManyGames
		}
	}
	if len(games) == 0 {
		return nil, errors.New("the file's list of games is empty")
	}
	return games, nil
}

// appendGames stops once there are too many.
func appendGames(games [][]byte, v jsonfile.Value, depth int) [][]byte {
	if depth == maxDepth {
		return append(games, v)
	}
	if inner := contents(v); inner != nil {
		return appendGames(games, inner, depth+1)
	}
	if !v.IsList() || isTurn(v.First()) {
		return append(games, v)
	}
	for entry := range v.Entries() {
		if games = appendGames(games, entry, depth+1); len(games) > maxGames {
			break
		}
	}
	return games
}

// contents returns what a mere envelope holds. One that tells a part of its game, or
// holds two things, is left to be read whole.
func contents(v jsonfile.Value) (inner jsonfile.Value) {
	envelopes, telling := 0, false
	for f := range v.Fields() {
		switch m := gameFields.Of(f); {
		case m == turnsOfGame && f.IsList(), m == statesOfGame:
			return nil
		case m == envelope && (f.IsObject() || f.First().IsObject() || f.IsList() && f.First() == nil):
			inner = f.Value
			envelopes++
		case m != ignored && m != envelope:
			telling = true
		}
	}
	ofGames := inner.First() != nil && !isTurn(inner.First())
	if envelopes != 1 || telling && !ofGames && !inner.IsOurs() {
		return nil
	}
	return inner
}
