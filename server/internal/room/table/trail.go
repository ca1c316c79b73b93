package table

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/rollroom/rollroom/server/internal/room/games"
)

// trail is a game's rolls, actions and handoffs, in about 25 bytes a turn. It lets the
// chart be made when a spectator comes, so that no game is judged in case one does.
type trail struct {
	steps []byte // only ever appended to, so a copy can be read on another goroutine
	turns int    // how many have been handed over
}

// The kinds of step.
const (
	rollStep byte = iota
	actionStep
	passStep
)

func (t *trail) add(kind byte, detail string) {
	t.steps = protowire.AppendString(append(t.steps, kind), detail)
	if kind == passStep {
		t.turns++
	}
}

// playTurn plays the turn that starts at an offset, and returns the game and the offset after its handoff.
func (t *trail) playTurn(game games.Game, offset int) (_ games.Game, next int, err error) {
	for err == nil {
		kind := t.steps[offset]
		detail, size := protowire.ConsumeBytes(t.steps[offset+1:])
		offset += 1 + size
		switch kind {
		case rollStep:
			game, err = game.Roll(detail)
		case actionStep:
			game, err = game.After(string(detail))
		default:
			game, err = game.Pass()
			return game, offset, err
		}
	}
	return nil, 0, err
}
