package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rollroom/rollroom/engine"
)

// loose is any JSON value as text, since tools differ in what they quote. Null is empty.
type loose string

func (l *loose) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, (*string)(l)) != nil {
		*l = loose(text)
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
type listedPlayer Player

func (p *listedPlayer) UnmarshalJSON(text []byte) error {
	var fields struct{ Name, Username, Rating loose }
	if json.Unmarshal(text, &fields) != nil {
		return (*loose)(&p.Name).UnmarshalJSON(text)
	}
	p.Name, p.Rating = string(cmp.Or(fields.Username, fields.Name)), fields.Rating.number()
	return nil
}
