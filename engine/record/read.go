package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("the record is empty")
	}
	var shape struct{ Turns []json.RawMessage }
	if err := decode(text, &shape); err != nil {
		return nil, err
	}
	var file interface{ record() (*Record, error) } = &turnList{}
	if shape.Turns == nil {
		file = &stateMap{}
	}
	if err := decode(text, file); err != nil {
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

// decode is json.Unmarshal, with errors in terms of the file rather than of Go.
func decode(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return fmt.Errorf("line %d: a record must be one JSON object: %w", line, err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("want a JSON object, got a JSON %s", mismatch.Value)
		}
		return fmt.Errorf("%q cannot hold a JSON %.24s", mismatch.Field, mismatch.Value)
	}
	return err
}
