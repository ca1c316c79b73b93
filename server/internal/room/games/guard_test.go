package games

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/game"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/race"
)

func starter(t *testing.T, hook func(string, race.Position)) func(text string) (Game, error) {
	library, err := NewLibrary([]game.Rules{race.Rules("race", hook)})
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) (Game, error) {
		return library.Start(&stored.Setup{Variant: library.Variants()[0], Position: text})
	}
}

func TestAFaultInAnyMethodIsAnError(t *testing.T) {
	for _, method := range []string{"Start", "String", "At", "Mover", "Moves", "Play", "Result"} {
		synctest.Test(t, func(t *testing.T) {
			for name, fault := range map[string]func(){"panic": func() { panic("oops") }, "exit": runtime.Goexit, "hang": func() { <-t.Context().Done() }} {
				var armed atomic.Bool
				start := starter(t, func(called string, _ race.Position) {
					if called == method && armed.Load() {
						fault()
					}
				})
				first, _ := start("")
				armed.Store(true)
				_, startErr := start("")
				_, _, playErr := first.Play("a2")
				_, planErr := first.Plan("hard", rand.New(rand.NewPCG(1, 1)), func() bool { return false })
				for what, failed := range map[string]bool{
					"start": errors.Is(startErr, ErrFailed) || method == "Play",
					"play":  errors.Is(playErr, ErrFailed) || method == "Start",
					"plan":  errors.Is(planErr, ErrFailed) || method == "Start" || method == "String",
				} {
					if !failed {
						t.Errorf("a %s in %s did not fail the %s", name, method, what)
					}
				}
				if first.Notation() != "0 0 1" || len(first.Moves()) != 2 || first.Board().GetRows()[5] != "Rr" {
					t.Errorf("a %s in %s spoilt the position before it", name, method)
				}
			}
		})
	}
}

func TestHungCallsAreBoundedAndForgottenWhenTheyReturn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hung atomic.Int32
		release := make(chan struct{})
		start := starter(t, func(method string, at race.Position) {
			if method == "Start" && at.Ranks[0] == 1 {
				hung.Add(1)
				<-release
			}
		})
		for range 100 {
			_, _ = start("1 0 1")
		}
		if _, err := start(""); hung.Load() != 1 || err != nil {
			t.Errorf("one call, tried again, left %d goroutines, and another game got %v", hung.Load(), err)
		}
		for i := range 3 * maxCalls {
			go start(fmt.Sprint("1 0 1 ", i)) //nolint:errcheck // only the leak matters
		}
		synctest.Wait()
		if _, err := start(""); hung.Load() != maxCalls || !errors.Is(err, ErrFailed) {
			t.Errorf("many calls left %d goroutines, and the next got %v", hung.Load(), err)
		}
		close(release)
		synctest.Wait()
		if _, err := start("1 0 1"); err != nil {
			t.Errorf("once they have returned: %v", err)
		}
	})
}

func TestBadRulesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*game.Rules){
		"an id has":      func(r *game.Rules) { r.ID = "Race!" },
		"two games":      func(r *game.Rules) { r.ID = "first" },
		"a board has":    func(r *game.Rules) { r.Files = 13 },
		"needs Start":    func(r *game.Rules) { r.Start = nil },
		"a name has":     func(r *game.Rules) { r.Name = " " },
		"needs a letter": func(r *game.Rules) { r.Pieces[0].Letter = 'r' },
		"a diagram is":   func(r *game.Rules) { r.Pieces[0].Diagram = []string{"@m", "."} },
	} {
		rules := race.Rules("second", nil)
		spoil(&rules)
		if _, err := NewLibrary([]game.Rules{race.Rules("first", nil), rules}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Release 1 takes every variant for a fairy game, and parses its definition.
func TestReleaseOneCannotMistakeAGoGame(t *testing.T) {
	library, _ := NewLibrary([]game.Rules{race.Rules("race", nil)})
	if _, err := fairy.ParseVariant(library.Variants()[0].GetDefinition()); err == nil {
		t.Error("its definition reads as a fairy game's")
	}
}
