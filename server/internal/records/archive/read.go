package archive

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rollroom/rollroom/engine/record"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

// ErrTooLarge refuses a file of over [record.MaxBytes].
var ErrTooLarge = fmt.Errorf("the record is larger than the limit of %d MiB", record.MaxBytes>>20)

// limits allow four times the turns of the longest game.
var limits = jsonfile.Limits{Entries: 20_000, Values: 200_000, TextBytes: 512 << 10}

// asUTF8 also takes UTF-16 with no byte-order mark, since JSON begins with an ASCII character.
func asUTF8(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	var unmarked transform.Transformer = transform.Nop
	switch start, _ := buffered.Peek(2); string(start) { // after an error, the next read fails too
	case "{\x00", "[\x00":
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case "\x00{", "\x00[":
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return transform.NewReader(buffered, unicode.BOMOverride(unmarked))
}

func readAll(r io.Reader) ([]byte, error) {
	text, err := jsonfile.ReadAtMost(asUTF8(r), record.MaxBytes+1)
	if len(text) > record.MaxBytes {
		return nil, ErrTooLarge
	}
	return text, err
}

// Read parses a record from UTF-8 or UTF-16 JSON of at most [record.MaxBytes].
func Read(r io.Reader) (*Game, error) {
	text, err := readAll(r)
	if err != nil {
		return nil, err
	}
	return parse(text)
}

func parse(text []byte) (*Game, error) {
	var game Game
	err := limits.Decode(text, &game)
	switch {
	case err != nil:
		return nil, withTurn(text, err)
	case game.Format == 0:
		return nil, errors.New(`this is not the record of a Rollroom game, which is a JSON object with a "format"`)
	case game.Format > Format:
		return nil, fmt.Errorf(`the record has format %d, and this release reads up to %d (in "format")`, game.Format, Format)
	case !slices.Contains(scores[:], game.Result):
		return nil, fmt.Errorf(`the result is 1-0, 0-1, 1/2-1/2 or *, not %.24q (in "result")`, game.Result)
	}
	return &game, nil
}

// withTurn adds the number of the turn to an error about a field in "turns", which encoding/json leaves out.
func withTurn(text []byte, err error) error {
	var list struct{ Turns []jsonfile.Part[Turn] }
	if !strings.HasPrefix(err.Error(), `"turns.`) || limits.Decode(text, &list) != nil {
		return err
	}
	for i, part := range list.Turns {
		if err := part.Decode(&Turn{}); err != nil {
			return fmt.Errorf("turn %d: %w", i+1, err)
		}
	}
	return err
}

// Check does what [Game.CheckDice] does, and then replays the actions to the result.
func (g *Game) Check() (caveats []string, err error) {
	if g.Variant.writtenInGo() && g.Fairness == nil {
		return nil, fmt.Errorf("there are no dice to verify, and %w", RulesMissing(g.Name()))
	}
	if caveats, err = g.CheckDice(); err != nil {
		return nil, err
	}
	if _, err := g.Replay(nil); err != nil && g.Variant.writtenInGo() {
		return nil, fmt.Errorf("the dice match their seeds, but %w", err)
	} else if err != nil {
		return nil, err
	}
	return caveats, nil
}
