package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rollroom/rollroom/engine"
)

// turnList covers three shapes of file at once: an analytics export
// (snake_case), a play server's history (camelCase), and a bare list of turns.
type turnList struct {
	InitialFEN  string            `json:"initial_fen"`
	InitialDFEN string            `json:"initialDfen"`
	Turns       []json.RawMessage `json:"turns"`
	Result      any               `json:"result"`
	Final       string            `json:"final"`
	White       listedPlayer      `json:"white_player"`
	Black       listedPlayer      `json:"black_player"`
}

type listedPlayer struct {
	Rating any `json:"rating"`
}

// rating reads a number, quoted or not. Anything else means unrated, and gives 0.
func (p listedPlayer) rating() float64 {
	rating, _ := strconv.ParseFloat(fmt.Sprint(p.Rating), 64)
	return rating
}

type listedTurn struct {
	Dice       []any    `json:"dice"`
	Moves      []string `json:"moves"`
	SnakeColor string   `json:"active_color"`
	CamelColor string   `json:"activeColor"`
	FENAfter   string   `json:"fenAfter"`
}

// Read parses one turn list from UTF-8 JSON of at most [MaxBytes]. Unknown
// fields are ignored. An error names the cause, and the line or turn.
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
	var list turnList
	if err := decode(text, &list); err != nil {
		return nil, err
	}
	return list.record()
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

func (l *turnList) record() (*Record, error) {
	if l.Turns == nil {
		return nil, errors.New(`the record has no "turns" list`)
	}
	r := &Record{start: engine.NewGame(), ratings: [2]float64{l.White.rating(), l.Black.rating()}, final: l.Final}
	var err error
	if dfen := cmp.Or(l.InitialFEN, l.InitialDFEN); dfen != "" {
		if r.start, err = engine.ParseDFEN(dfen); err != nil {
			return nil, fmt.Errorf("start position: %w", err)
		}
	}
	if r.result, err = readResult(l.Result); err != nil {
		return nil, err
	}
	for i, text := range l.Turns {
		t, err := readTurn(text)
		if err != nil {
			return nil, fmt.Errorf("turn %d: %w", i+1, err)
		}
		r.turns = append(r.turns, t)
	}
	return r, nil
}

func readResult(result any) (engine.Outcome, error) {
	switch result {
	case nil, "*":
		return engine.Ongoing, nil
	case 1.0, "1", "1-0":
		return engine.WhiteWins, nil
	case -1.0, "-1", "0-1":
		return engine.BlackWins, nil
	case 0.0, "0", "1/2-1/2":
		return engine.Drawn, nil
	}
	return 0, fmt.Errorf(`the result is 1, 0, -1, "1-0", "1/2-1/2", "0-1" or "*", not %.24q`, fmt.Sprint(result))
}

func readTurn(text []byte) (turn, error) {
	var listed listedTurn
	if err := decode(text, &listed); err != nil {
		return turn{}, err
	}
	t := turn{after: listed.FENAfter}
	if len(listed.Dice) != len(t.roll) {
		return turn{}, fmt.Errorf("a roll has three dice, not %d", len(listed.Dice))
	}
	for i, die := range listed.Dice {
		face, err := strconv.Atoi(fmt.Sprint(die))
		if err != nil || face < int(engine.Pawn) || face > int(engine.King) {
			return turn{}, fmt.Errorf("a die shows 1 to 6, not %.24q", fmt.Sprint(die))
		}
		t.roll[i] = engine.Kind(face)
	}
	for _, move := range listed.Moves {
		action, err := engine.ParseAction(strings.ToLower(strings.TrimSpace(move)))
		if err != nil {
			return turn{}, err
		}
		t.actions = append(t.actions, action)
	}
	switch color := cmp.Or(listed.SnakeColor, listed.CamelColor); strings.ToLower(color) {
	case "":
	case "w", "white":
		t.mover = new(engine.White)
	case "b", "black":
		t.mover = new(engine.Black)
	default:
		return turn{}, fmt.Errorf("the active colour is w, b, White or Black, not %.24q", color)
	}
	return t, nil
}
