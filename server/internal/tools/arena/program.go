package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/rollroom/rollroom/engine"
)

var errSilent = errors.New("gave no answer")

// program is an outside player. Its process starts with its first turn, lasts
// from game to game, and is replaced after a forfeit.
type program struct {
	command string
	timeout time.Duration
	running *process
}

func (p *program) Turn(ctx context.Context, game engine.Game, _ *rand.Rand) ([]engine.Action, error) {
	if p.running == nil {
		var err error
		if p.running, err = startProcess(p.command); err != nil {
			return nil, fmt.Errorf("could not be started: %w", err)
		}
	}
	turn, err := p.ask(ctx, game)
	if err != nil {
		if lastWords := p.running.Kill(); lastWords != "" {
			err = fmt.Errorf("%w; its standard error ended with %q", err, lastWords)
		}
		p.running = nil
		return nil, fmt.Errorf("in %q it %w", game.DFEN(), err)
	}
	return turn, nil
}

func (p *program) ask(ctx context.Context, game engine.Game) ([]engine.Action, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, p.timeout, fmt.Errorf("%w within %v (does it flush each line?)", errSilent, p.timeout))
	defer cancel()
	answer, err := p.running.exchange(ctx, game.DFEN())
	if err != nil {
		return nil, err
	}
	turn, err := parseTurn(game, answer)
	if err != nil {
		return nil, fmt.Errorf("answered %.60q, but %w", answer, err)
	}
	return turn, nil
}

func (p *program) Close() {
	if p.running != nil {
		p.running.finish()
		p.running = nil
	}
}
