package record

import (
	"fmt"
	"io"

	"github.com/rollroom/rollroom/internal/jsonfile"
)

// The limits of each format. A state map takes about five states to tell a turn.
var (
	turnListLimits = jsonfile.Limits{Entries: 20_000, Values: 250_000, TextBytes: 2 << 20}
	stateMapLimits = jsonfile.Limits{Entries: 50_000, Values: 600_000, TextBytes: 5 << 20}
)

// Read parses one turn list or state map from UTF-8 JSON of at most [MaxBytes],
// and replays it. Only the last turn may be incomplete. Unknown fields are ignored.
// A file that holds far more than any game, such as over 20,000 turns, is refused.
// An error names the cause, and the line or the turn, counting both sides' rolls from 1.
func Read(r io.Reader) (*Record, error) {
	text, err := jsonfile.ReadAtMost(r, MaxBytes+1)
	if err != nil {
		return nil, err
	}
	return Parse(text)
}

// Parse is [Read] for a file that is already in memory.
func Parse(text []byte) (*Record, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the record is larger than the limit of %d MiB", MaxBytes>>20)
	}
	var shape struct {
		Turns []jsonfile.Part[struct{}] `json:"turns"`
	}
	if err := turnListLimits.Decode(text, &shape); err != nil {
		return nil, err
	}
	var file interface{ record() (*Record, error) } = &turnList{}
	limits := turnListLimits
	if shape.Turns == nil {
		file, limits = &stateMap{}, stateMapLimits
	}
	if err := limits.Decode(text, file); err != nil {
		return nil, err
	}
	record, err := file.record()
	if err == nil {
		err = record.replay()
	}
	if err != nil {
		return nil, err
	}
	return record, nil
}
