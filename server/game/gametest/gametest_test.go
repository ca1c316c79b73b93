package gametest

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/testing/race"
)

func TestSoundGamesPass(t *testing.T) {
	Run(t, race.Rules("race", nil), "3 1 2")
	Run(t, race.WithDice("race"))
}

// verdict keeps the failure that Run reports.
type verdict struct {
	testing.TB
	failure string
}

func (v *verdict) Fatal(args ...any) {
	v.failure = fmt.Sprint(args...)
	runtime.Goexit()
}

func judge(t *testing.T, rules game.Rules) string {
	v, done := &verdict{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		Run(v, rules)
	}()
	<-done
	return v.failure
}

type (
	stuck     struct{ race.Position }
	twins     struct{ race.Position }
	offBoard  struct{ race.Position }
	shortcut  struct{ race.Position }
	stranger  struct{ race.Position }
	greedy    struct{ race.Position }
	lenient   struct{ race.Position }
	forgetful struct{ race.Position }
	boastful  struct{ race.Position }
	mutable   struct{ race.Position }
)

func (stuck) Moves() []game.Move          { return nil }
func (p twins) Moves() []game.Move        { return append(p.Position.Moves(), p.Position.Moves()...) }
func (stranger) At(game.Square) byte      { return 'Z' }
func (forgetful) String() string          { return "soon" }
func (boastful) Chance(game.Side) float64 { return 7 }

func (p greedy) Play(name string) (game.Position, error) {
	_, err := p.Position.Play(name)
	return p, err
}

func (p lenient) Play(string) (game.Position, error) { return p.Position.Play("a2") }

func (offBoard) Moves() []game.Move {
	return []game.Move{{Name: "far", Steps: []game.Step{{Square: game.Square{File: 9}}}}}
}

func (p shortcut) Moves() []game.Move {
	return append(p.Position.Moves(), game.Move{Name: "stay", Steps: []game.Step{{}}})
}

func (p *mutable) Play(name string) (game.Position, error) {
	next, err := p.Position.Play(name)
	if err == nil {
		p.Position = next.(race.Position)
	}
	return p, err
}

func TestEachFlawIsNamed(t *testing.T) {
	for want, spoil := range map[string]func(race.Position) game.Position{
		"neither a move nor a result": func(p race.Position) game.Position { return stuck{p} },
		"a name of its own":           func(p race.Position) game.Position { return twins{p} },
		"neither a square":            func(p race.Position) game.Position { return offBoard{p} },
		"are the start of":            func(p race.Position) game.Position { return shortcut{p} },
		"not among the pieces":        func(p race.Position) game.Position { return stranger{p} },
		"the wrong side is to move":   func(p race.Position) game.Position { return greedy{p} },
		"does not list":               func(p race.Position) game.Position { return lenient{p} },
		"own text is refused":         func(p race.Position) game.Position { return forgetful{p} },
		"not from 0 to 1":             func(p race.Position) game.Position { return boastful{p} },
		"changed when it was played":  func(p race.Position) game.Position { return &mutable{p} },
	} {
		rules := race.Rules("race", nil)
		start := rules.Start
		rules.Start = func(text string) (game.Position, error) {
			p, err := start(text)
			if err != nil {
				return nil, err
			}
			return spoil(p.(race.Position)), nil
		}
		if got := judge(t, rules); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
