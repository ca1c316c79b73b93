package record

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/rollroom/rollroom/internal/jsonfile"
)

// Read parses one turn list or state map from UTF-8 JSON of at most [MaxBytes],
// and replays it. Only the last turn may be incomplete. Unknown fields are ignored.
// An error names the cause, and the line or the turn, counting both sides' rolls from 1.
func Read(r io.Reader) (*Record, error) {
	text, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(text) > MaxBytes:
		return nil, fmt.Errorf("the record is larger than the limit of %d MiB", MaxBytes>>20)
	}
	var shape struct{ Turns []json.RawMessage }
	if err := jsonfile.Decode(text, &shape); err != nil {
		return nil, err
	}
	var file interface{ record() (*Record, error) } = &turnList{}
	if shape.Turns == nil {
		file = &stateMap{}
	}
	if err := jsonfile.Decode(text, file); err != nil {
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
