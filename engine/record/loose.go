package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rollroom/rollroom/engine"
)

// loose is any JSON value as text, since tools differ in what they quote. Null is empty.
type loose string

func (l *loose) UnmarshalJSON(text []byte) error {
	switch {
	case text[0] == 'n':
	case text[0] != '"':
		*l = loose(text)
	case bytes.IndexByte(text, '\\') < 0 && utf8.Valid(text):
		*l = loose(text[1 : len(text)-1])
	default:
		return json.Unmarshal(text, (*string)(l))
	}
	return nil
}

func (l loose) lower() string { return strings.ToLower(strings.TrimSpace(string(l))) }

func (l loose) isTrue() bool { return l.lower() == "true" || l.number() == 1 }

// number returns 0 for anything else.
func (l loose) number() float64 {
	n, _ := l.parseNumber()
	return n
}

func (l loose) parseNumber() (float64, bool) {
	if l == "" { // the usual case, for which an error would be allocated
		return 0, false
	}
	n, err := strconv.ParseFloat(l.lower(), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false
	}
	return n, true
}

func (l loose) side() *engine.Side {
	switch l.lower() {
	case "w", "white":
		return new(engine.White)
	case "b", "black":
		return new(engine.Black)
	default:
		return nil
	}
}

func (l loose) result() (engine.Outcome, error) {
	text := l.lower()
	switch n, isNumber := l.parseNumber(); {
	case text == "" || text == "*":
		return engine.Ongoing, nil
	case text == "1-0" || n == 1:
		return engine.WhiteWins, nil
	case text == "0-1" || n == -1:
		return engine.BlackWins, nil
	case text == "1/2-1/2" || isNumber && n == 0:
		return engine.Drawn, nil
	default:
		return 0, fmt.Errorf(`the result is 1, 0, -1, "1-0", "1/2-1/2", "0-1" or "*", not %.24q`, l)
	}
}

// listedPlayer is a name, or an object with one.
type listedPlayer struct{ Name, Username, Rating loose }

func (p *listedPlayer) UnmarshalJSON(text []byte) error {
	type fields listedPlayer
	if *p = (listedPlayer{}); text[0] == '{' {
		return json.Unmarshal(text, (*fields)(p))
	}
	return p.Name.UnmarshalJSON(text)
}

func (p listedPlayer) player() Player {
	return Player{Name: string(cmp.Or(p.Username, p.Name)), Rating: p.Rating.number()}
}
