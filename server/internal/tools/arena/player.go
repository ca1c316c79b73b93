// Package arena lets bots play: against each other in a [Match], or in a seat
// on a server. A player is one of our levels or an outside program.
package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine"
)

// Player chooses turns, one at a time.
type Player interface {
	// Turn returns a whole legal turn for a game that has just been rolled.
	// Unless ctx has ended, an error means that the player forfeits the game.
	Turn(ctx context.Context, game engine.Game, random *rand.Rand) ([]engine.Action, error)
	// Close ends whatever the player has started.
	Close()
}

// Limits bound a turn.
type Limits struct {
	// Think is a level's time. With 0 it does a fixed amount of work, which a seed repeats.
	Think time.Duration
	// Timeout is how long a program may take to answer.
	Timeout time.Duration
}

// Entrant makes as many copies of a player as there are games at once.
type Entrant struct {
	Name string
	New  func() Player
}

// ParseEntrant reads a level's name, one with its own time such as "master@500ms", or "exec:COMMAND".
func ParseEntrant(name string, limits Limits) (Entrant, error) {
	if command, ok := strings.CutPrefix(name, "exec:"); ok {
		if strings.TrimSpace(command) == "" {
			return Entrant{}, errors.New("exec: needs a command after it, as in exec:./mybot")
		}
		return Entrant{name, func() Player { return &program{command: command, timeout: limits.Timeout} }}, nil
	}
	levelName, think, timed := strings.Cut(name, "@")
	if timed {
		var err error
		if limits.Think, err = time.ParseDuration(think); err != nil || limits.Think < 0 {
			return Entrant{}, fmt.Errorf("%.16q is not a time for a turn, such as 500ms", think)
		}
	}
	level, err := bot.ParseLevel(levelName)
	if err != nil {
		return Entrant{}, fmt.Errorf("%w; give an outside program as exec:COMMAND", err)
	}
	return Entrant{name, func() Player { return builtIn{level, limits.Think} }}, nil
}

type builtIn struct {
	level bot.Level
	think time.Duration
}

func (b builtIn) Turn(ctx context.Context, game engine.Game, random *rand.Rand) ([]engine.Action, error) {
	var timeUp func() bool
	if b.think > 0 {
		start := time.Now()
		timeUp = func() bool { return time.Since(start) >= b.think || ctx.Err() != nil }
	}
	return bot.Choose(b.level, game, random, timeUp), ctx.Err()
}

func (builtIn) Close() {}
