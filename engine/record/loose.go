package record

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/rollroom/rollroom/internal/jsonfile"
)

// loose is any JSON value as text, since tools differ in what they quote. Null is empty.
type loose string

func (l *loose) UnmarshalJSON(text []byte) error {
	content, err := jsonfile.Value(text).Text()
	*l = loose(content)
	return err
}

func looseOf(v jsonfile.Value) (l loose, err error) {
	err = l.UnmarshalJSON(v)
	return l, err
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
