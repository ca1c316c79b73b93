package record

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

// maxMoves is far more than a turn has, and bounds what is read of a list.
const maxMoves = 16

var (
	passes = []string{"pass", "-", "--", "0000"}
	// spacedMove is a move with marks between its parts, such as "e2-e4" or "e7xd8=q".
	spacedMove = regexp.MustCompile(`^([a-h][1-8])[-x:]?([a-h][1-8])=?([qrbn]?)$`)

	promotionLetters = map[string]string{
		"": "", "none": "", "queen": "q", "rook": "r", "bishop": "b", "knight": "n", "q": "q", "r": "r", "b": "b", "n": "n",
	}
)

// readMoves takes a list of moves or a text that has them all. A pass has none.
func readMoves(f jsonfile.Field) (actions []engine.Action, err error) {
	if !f.IsList() {
		return appendMoves(nil, f.Value)
	}
	count := 0
	for move := range f.Entries() {
		if count++; count > maxMoves {
			return nil, tooMany(f.Name(), maxMoves)
		}
		if actions == nil {
			actions = make([]engine.Action, 0, len(roll{}))
		}
		if actions, err = appendMoves(actions, move); err != nil {
			return nil, err
		}
	}
	return actions, nil
}

func appendMoves(actions []engine.Action, v jsonfile.Value) ([]engine.Action, error) {
	if v.IsObject() {
		action, err := readMoveObject(v)
		return append(actions, action), err
	}
	text, err := looseOf(v)
	if err != nil {
		return nil, err
	}
	if len(text) == len("e2e4") && len(actions) < maxMoves { // as most files have it
		if action, err := engine.ParseAction(string(text)); err == nil {
			return append(actions, action), nil
		}
	}
	for _, move := range splitList(text.lower()) {
		if slices.Contains(passes, move) {
			continue
		}
		action, err := parseMove(move)
		if err != nil {
			return nil, err
		}
		if actions = append(actions, action); len(actions) > maxMoves {
			return nil, fmt.Errorf("a turn cannot have over %d moves", maxMoves)
		}
	}
	return actions, nil
}

func parseMove(move string) (engine.Action, error) {
	if strings.ContainsAny(move, "-x:=") {
		move = spacedMove.ReplaceAllString(move, "$1$2$3")
	}
	return engine.ParseAction(move)
}

// readMoveObject takes "from", "to" and "promotion", or "uci", or both.
func readMoveObject(v jsonfile.Value) (engine.Action, error) {
	var whole, from, to, piece stated[string]
	err := readFields(v, moveFields, func(m meaning, f jsonfile.Field) error {
		text, err := looseOf(f.Value)
		if err != nil {
			return err
		}
		return map[meaning]*stated[string]{movesOfTurn: &whole, fromSquare: &from, toSquare: &to, promotion: &piece}[m].set(f.Name(), text.lower())
	})
	switch {
	case err != nil:
		return engine.Action{}, err
	case whole.field == "":
		return actionOf(from.value, to.value, piece.value)
	}
	action, err := parseMove(whole.value)
	if err != nil || from.field == "" {
		return action, err
	}
	if parts, err := actionOf(from.value, to.value, piece.value); err != nil || !strings.HasPrefix(action.String(), parts.String()) {
		return action, disagreement(whole.field, from.field)
	}
	return action, nil
}

func actionOf(from, to, promotion string) (engine.Action, error) {
	piece := strings.ToLower(promotion)
	letter, known := promotionLetters[piece[strings.IndexByte(piece, '_')+1:]]
	if !known {
		return engine.Action{}, fmt.Errorf("a promotion is NONE or such as WHITE_QUEEN or q, not %.24q", promotion)
	}
	return engine.ParseAction(strings.ToLower(from+to) + letter)
}
