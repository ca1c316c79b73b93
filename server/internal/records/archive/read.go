package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/rollroom/rollroom/engine/record"
)

// ErrTooLarge refuses a file of over [record.MaxBytes].
var ErrTooLarge = fmt.Errorf("the record is larger than the limit of %d MiB", record.MaxBytes>>20)

// maxListed is four times the turns of the longest game.
const maxListed = 20_000

func readAll(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, record.MaxBytes+1))
	if len(text) > record.MaxBytes {
		return nil, ErrTooLarge
	}
	// Counting them takes no memory, where decoding millions would take a gigabyte.
	var lists struct{ Turns, Events []struct{} }
	if _ = json.Unmarshal(text, &lists); max(len(lists.Turns), len(lists.Events)) > maxListed {
		return nil, fmt.Errorf("the record lists more than the limit of %d turns or events", maxListed)
	}
	return text, err
}

// Read parses a record from UTF-8 JSON of at most [record.MaxBytes].
func Read(r io.Reader) (*Game, error) {
	text, err := readAll(r)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

func parse(text []byte) (*Game, error) {
	var game Game
	err := json.Unmarshal(text, &game)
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
	case !slices.Contains(scores[:], game.Result):
		return nil, fmt.Errorf("the result is 1-0, 0-1, 1/2-1/2 or *, not %.24q", game.Result)
	}
	return &game, nil
}

// Check does what [Game.CheckDice] does, and then replays the actions to the result.
func (g *Game) Check() (caveats []string, err error) {
	if caveats, err = g.CheckDice(); err != nil {
		return nil, err
	}
	if _, err := g.Replay(nil); err != nil {
		return nil, err
	}
	return caveats, nil
}
