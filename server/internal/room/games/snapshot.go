package games

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/room/games/plainbot"
)

// outsider is a game whose code the server does not trust to return.
type outsider struct {
	game.Rules
	guard *guard
}

// snapshot is all that a position of an outsider had to say, asked for once and
// checked. Drawing it, or moving the cursor on it, runs none of the game's code.
type snapshot struct {
	of  *outsider
	raw game.Position

	text        string
	cells       []byte // by rank, then file
	mover       game.Side
	moves       []game.Move
	result      game.Result
	whiteChance float64
	hasDice     bool
	needsRoll   bool
	dice        []game.Die
}

// guarded returns rules whose positions are snapshots.
func guarded(rules game.Rules) *game.Rules {
	o := &outsider{Rules: rules, guard: newGuard()}
	rules.Start = func(text string) (game.Position, error) {
		return call(o.guard, fmt.Sprintf("%s: Start(%q)", o.ID, text), func() (game.Position, error) {
			raw, err := o.Start(text)
			if err != nil {
				return nil, err
			}
			first := o.read(raw)
			if err := first.check(); err != nil {
				return nil, failure{fmt.Errorf("%s: at %q: %w", o.ID, first.text, err)}
			}
			if first.hasDice && !first.needsRoll {
				return nil, errors.New("a game with dice starts before a roll")
			}
			return first.position(), nil
		})
	}
	return &rules
}

func (o *outsider) read(raw game.Position) *snapshot {
	s := &snapshot{of: o, raw: raw, text: raw.String(), mover: raw.Mover(), moves: slices.Clone(raw.Moves()), result: raw.Result()}
	for rank := range o.Ranks {
		for file := range o.Files {
			s.cells = append(s.cells, raw.At(game.Square{File: int8(file), Rank: int8(rank)}))
		}
	}
	if dice, ok := raw.(game.Dice); ok {
		s.hasDice, s.needsRoll, s.dice = true, dice.NeedsRoll(), dice.Dice()
	}
	s.whiteChance = plainbot.Chance(&o.Rules, raw, game.White)
	return s
}

func (s *snapshot) position() game.Position {
	if s.hasDice {
		return diceSnapshot{s}
	}
	return s
}

func (s *snapshot) String() string         { return s.text }
func (s *snapshot) At(at game.Square) byte { return s.cells[int(at.Rank)*s.of.Files+int(at.File)] }
func (s *snapshot) Mover() game.Side       { return s.mover }
func (s *snapshot) Moves() []game.Move     { return s.moves }
func (s *snapshot) Result() game.Result    { return s.result }

func (s *snapshot) Chance(side game.Side) float64 {
	if side == game.Black {
		return 1 - s.whiteChance
	}
	return s.whiteChance
}

func (s *snapshot) Play(name string) (game.Position, error) {
	if !slices.ContainsFunc(s.moves, named(name)) {
		return nil, fmt.Errorf("%.64q is not a legal move", name)
	}
	mover := s.mover
	if !s.hasDice {
		mover = mover.Other()
	}
	return s.advance("Play("+name+")", mover, false, func() (game.Position, error) { return s.raw.Play(name) })
}

func named(name string) func(game.Move) bool {
	return func(move game.Move) bool { return move.Name == name }
}

// advance takes a step that is known to be legal, so any error is the game's
// failure. Unless the step ends the game, mover and needsRoll say what must follow.
func (s *snapshot) advance(method string, mover game.Side, needsRoll bool, step func() (game.Position, error)) (game.Position, error) {
	purpose := s.purpose(method)
	return call(s.of.guard, purpose, func() (game.Position, error) {
		raw, err := step()
		if err != nil {
			return nil, failure{fmt.Errorf("%s: %w", purpose, err)}
		}
		next := s.of.read(raw)
		if err := errors.Join(next.check(), next.checkFollows(s, mover, needsRoll)); err != nil {
			return nil, failure{fmt.Errorf("%s: %w", purpose, err)}
		}
		return next.position(), nil
	})
}

func (s *snapshot) purpose(method string) string {
	return fmt.Sprintf("%s: %s at %q", s.of.ID, method, s.text)
}

func (s *snapshot) Plan(level bot.Level, random *rand.Rand, timeUp func() bool) ([]string, error) {
	if timeUp != nil {
		var revoke func()
		timeUp, revoke = revocable(timeUp)
		defer revoke()
	}
	level = level.Nearest(topAddedLevel)
	purpose := s.purpose("the " + level.String() + " bot")
	return call(s.of.guard, purpose, func() (plan []string, err error) {
		if planner, ok := s.raw.(game.Planner); ok {
			plan, err = planner.Plan(level, random, timeUp)
		} else {
			plan, err = plainbot.Plan(&s.of.Rules, s.raw, level, random, timeUp)
		}
		if err == nil {
			err = s.checkPlan(plan)
		}
		if err != nil {
			return nil, failure{fmt.Errorf("%s: %w", purpose, err)}
		}
		return plan, nil
	})
}

// revocable keeps a bot that was given up from calling timeUp once its owner has moved on.
func revocable(timeUp func() bool) (limited func() bool, revoke func()) {
	var mu sync.Mutex
	var revoked bool
	limited = func() bool {
		mu.Lock()
		defer mu.Unlock()
		return revoked || timeUp()
	}
	return limited, func() {
		mu.Lock()
		defer mu.Unlock()
		revoked = true
	}
}

// diceSnapshot is the snapshot of a game with dice.
type diceSnapshot struct{ *snapshot }

func (s diceSnapshot) NeedsRoll() bool  { return s.needsRoll }
func (s diceSnapshot) Dice() []game.Die { return s.dice }

func (s diceSnapshot) Roll(faces [diceInRoll]byte) (game.Position, error) {
	if !s.needsRoll || slices.Min(faces[:]) < 1 || slices.Max(faces[:]) > 6 {
		return nil, fmt.Errorf("%v cannot be rolled now", faces)
	}
	return s.advance(fmt.Sprintf("Roll(%v)", faces), s.mover, false, func() (game.Position, error) { return s.raw.(game.Dice).Roll(faces) })
}

func (s diceSnapshot) EndTurn() (game.Position, error) {
	if s.needsRoll || len(s.moves) > 0 || s.result.Ending != game.Ongoing {
		return nil, errors.New("the turn cannot end now")
	}
	return s.advance("EndTurn()", s.mover.Other(), true, s.raw.(game.Dice).EndTurn)
}
