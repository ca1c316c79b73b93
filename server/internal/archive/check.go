package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/engine/record"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Read parses a record from UTF-8 JSON of at most [record.MaxBytes].
func Read(r io.Reader) (*Game, error) {
	text, err := io.ReadAll(io.LimitReader(r, record.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > record.MaxBytes {
		return nil, fmt.Errorf("the record is larger than the limit of %d MiB", record.MaxBytes>>20)
	}
	var game Game
	err = json.Unmarshal(text, &game)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return nil, fmt.Errorf("%q cannot hold a JSON %.24s", mismatch.Field, mismatch.Value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("line %d: a record must be one JSON object: %w", line, err)
	}
	switch {
	case err != nil || game.Format == 0:
		return nil, errors.New(`this is not the record of a Rollroom game, which is a JSON object with a "format"`)
	case game.Format > Format:
		return nil, fmt.Errorf("the record has format %d, and this release reads up to %d", game.Format, Format)
	case !slices.Contains([]string{"1-0", "0-1", "1/2-1/2", "*"}, game.Result):
		return nil, fmt.Errorf("the result is 1-0, 0-1, 1/2-1/2 or *, not %.24q", game.Result)
	}
	return &game, nil
}

// Check does what [Game.CheckDice] does, and then replays the actions to the result.
func (g *Game) Check() (caveats []string, err error) {
	if caveats, err = g.CheckDice(); err != nil {
		return nil, err
	}
	if g.Fairness.FirstRollGiven && len(g.Turns) > 0 && len(g.Turns[0].Dice) < 3 {
		return append(caveats, "the game began in mid-turn, so its moves were not replayed"), nil
	}
	if err := g.replay(); err != nil {
		return nil, err
	}
	return caveats, nil
}

func (g *Game) replay() error {
	text, err := json.Marshal(g)
	if err != nil {
		return err
	}
	turns, err := record.Read(bytes.NewReader(text))
	if err != nil {
		return err
	}
	replay, err := turns.Replay()
	if err != nil {
		return err
	}
	var ending string // empty unless the rules ended the game
	switch replay.Final.Outcome() {
	case engine.WhiteWins, engine.BlackWins:
		ending = terminations[pb.Ending_ENDING_KING_CAPTURED]
	case engine.Drawn:
		ending = terminations[pb.Ending_ENDING_NO_PROGRESS]
	}
	byRules := g.Termination == terminations[pb.Ending_ENDING_KING_CAPTURED] || g.Termination == terminations[pb.Ending_ENDING_NO_PROGRESS]
	if byRules && ending != g.Termination {
		return fmt.Errorf("turn %d: the record stops here with %s, which its moves do not reach", len(g.Turns), g.Termination)
	}
	return nil
}
