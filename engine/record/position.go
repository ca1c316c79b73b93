package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

// position is a DFEN, or its first fields, that a file states for a turn or for the whole game.
type position struct {
	field, dfen string
	when        meaning // before, after or either
}

const (
	maxPositionBytes = 256
	// maxPositions is for one turn, or for the game itself.
	maxPositions = 6
	// diceAt is the index of a DFEN's dice among its fields.
	diceAt = 6
)

var usualArray = engine.NewGame().DFEN()

// appendPosition passes over an empty one, and over a value of an unclear name that is no position at all.
func appendPosition(all []position, f jsonfile.Field, when meaning) ([]position, error) {
	text, err := f.Text()
	switch text = strings.TrimSpace(text); {
	case err != nil:
		return nil, err
	case text == "" || when == either && (f.Value[0] != '"' || !strings.Contains(text, "/")):
		return all, nil
	case f.Value[0] != '"' || len(text) > maxPositionBytes:
		return nil, fmt.Errorf("a position is a FEN or a DFEN in quotes, not %.24q", text)
	case len(all) == maxPositions:
		return nil, fmt.Errorf("more than %d positions are given together", maxPositions)
	case when == before && strings.EqualFold(text, "startpos"):
		text = usualArray
	}
	p := position{f.Name(), text, when}
	if when == either && p.dice() != "" {
		p.when = before
	}
	return append(all, p), nil
}

// part returns one of the DFEN's fields, or "".
func (p position) part(index int) string {
	for field := range strings.FieldsSeq(p.dfen) {
		if index--; index < 0 {
			return field
		}
	}
	return ""
}

func (p position) placement() string { return p.part(0) }

func (p position) dice() string { return strings.TrimPrefix(p.part(diceAt), "-") }

// check compares the pieces, and before a turn also the side to move. Tools disagree about the rest.
func (p position) check(start, end *engine.Game) error {
	switch {
	case p.when == before:
		return p.compare(start, true)
	case p.when == either && p.compare(start, true) == nil:
		return nil
	default:
		return p.compare(end, false)
	}
}

func (p position) compare(game *engine.Game, withSide bool) error {
	reached := position{dfen: game.DFEN()}
	if stated := p.placement(); stated != "" && stated != reached.placement() {
		return jsonfile.In(p.field, fmt.Errorf("the record states the placement %.80q, but its actions give %q", stated, reached.placement()))
	}
	if side := p.part(1); withSide && side != "" && !strings.EqualFold(side, reached.part(1)) {
		return jsonfile.In(p.field, fmt.Errorf("the record states the side %.8q, but %v is to move", side, game.Mover()))
	}
	return nil
}

// fullest returns the position with the most fields among those from before. They must agree.
func fullest(all []position) (best position, err error) {
	const shared = 4
	var known []string
	for _, p := range all {
		if p.when != before {
			continue
		}
		fields := strings.Fields(p.dfen)
		if n := min(len(fields), len(known), shared); !slices.Equal(fields[:n], known[:n]) && !sameStart(p, best) {
			return best, disagreement(best.field, p.field)
		}
		if len(fields) > len(known) {
			best, known = p, fields
		}
	}
	return best, nil
}

// sameStart forgives what the engine itself evens out, and a target that one tool leaves out since no pawn can use it.
func sameStart(a, b position) bool {
	first, errA := engine.ParseDFEN(a.dfen)
	second, errB := engine.ParseDFEN(b.dfen)
	return errA == nil && errB == nil && slices.Equal(strings.Fields(first.DFEN())[:3], strings.Fields(second.DFEN())[:3])
}

// start returns the game that begins at the position.
func (p position) start() (engine.Game, error) {
	game, err := engine.ParseDFEN(p.dfen)
	if err != nil {
		return game, fmt.Errorf("start position: %w", jsonfile.In(p.field, err))
	}
	return game, nil
}
