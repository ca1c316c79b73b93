package record

import (
	"errors"
	"fmt"
	"io"

	"github.com/rollroom/rollroom/internal/jsonfile"
)

// stateMapLimits allow for about five states to tell a turn.
var stateMapLimits = jsonfile.Limits{Entries: 50_000, Values: 600_000, TextBytes: 5 << 20}

var (
	errTooLarge = fmt.Errorf("the record is larger than the limit of %d MiB", MaxBytes>>20)
	errNoTurns  = errors.New(`the record has no "turns" list, and no states in a "gameMoveHistoryStateMap"`)
)

// Read parses one turn list or state map from UTF-8 JSON of at most [MaxBytes],
// and replays it. Only the last turn may be incomplete. Unknown fields are ignored.
// A file that holds far more than any game, such as over 20,000 turns, is refused.
// An error names the cause, the field, and the line or the turn, counting both
// sides' rolls from 1. For a file of many games, there is [Split].
func Read(r io.Reader) (*Record, error) {
	text, err := jsonfile.ReadAtMost(r, MaxBytes+1)
	if err != nil {
		return nil, err
	}
	return Parse(text)
}

// Parse is [Read] for a file that is already in memory.
func Parse(text []byte) (*Record, error) {
	games, err := Split(text)
	if err != nil {
		return nil, err
	}
	if len(games) > 1 {
		return nil, fmt.Errorf("the file holds %d games, where one is wanted", len(games))
	}
	var list turnList
	if err := list.read(games[0]); err != nil {
		return nil, err
	}
	if list.found() {
		return list.record()
	}
	var states stateMap
	if err := stateMapLimits.Decode(games[0], &states); err != nil {
		return nil, err
	}
	record, err := states.record()
	if err != nil {
		return nil, err
	}
	if err := record.replay(); err != nil {
		return nil, err
	}
	return record, nil
}
