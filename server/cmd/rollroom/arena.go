package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"time"

	"github.com/rollroom/rollroom/server/internal/tools/arena"
)

const (
	maxArenaGames    = 100_000_000
	maxArenaParallel = 256
	maxForfeitsShown = 10
	progressInterval = 2 * time.Second
)

// playerFlags are shared by the commands that let a bot play.
type playerFlags struct {
	Think   time.Duration `default:"0s" help:"A level's time for a turn, such as 20ms. With 0 it does a fixed amount of work, which the seed repeats."`
	Timeout time.Duration `default:"5s" help:"How long an exec: program may take over a turn before it forfeits."`
	Seed    uint64        `default:"1" help:"Fixes what is left to chance."`
}

func (f playerFlags) entrant(name string) (arena.Entrant, error) {
	if f.Think < 0 || f.Timeout <= 0 {
		return arena.Entrant{}, errors.New("--think cannot be negative, and --timeout must be above 0")
	}
	return arena.ParseEntrant(name, arena.Limits{Think: f.Think, Timeout: f.Timeout})
}

type arenaCommand struct {
	A        string      `arg:"" help:"A level (easy, sleepy, hasty, eager, medium, careful, hard, expert, master) or exec:COMMAND. The score is this player's."`
	B        string      `arg:"" help:"Its opponent."`
	Games    int         `default:"200" help:"Games to play, in pairs on the same dice."`
	Player   playerFlags `embed:""`
	Parallel int         `placeholder:"N" help:"Games played at once. The default is one for each CPU."`
	Luck     bool        `help:"Also give the score with the luck of each roll taken out, which needs far fewer games."`
	Gain     float64     `placeholder:"SHARE" help:"Stop once a sequential test can say whether A scores this much over a half, such as 0.02."`
	JSON     bool        `help:"Print the result as JSON."`
}

type arenaReport struct {
	Games    int           `json:"games"`
	Score    float64       `json:"score"`
	Low      float64       `json:"low"`
	High     float64       `json:"high"`
	Wins     int           `json:"wins"`
	Draws    int           `json:"draws"`
	Losses   int           `json:"losses"`
	Forfeits [2]int        `json:"forfeits"`
	TurnMs   [2]float64    `json:"turn_ms"`
	Skill    *skillReport  `json:"skill,omitempty"`
	Verdict  arena.Verdict `json:"verdict,omitempty"`
}

type skillReport struct {
	Score float64 `json:"score"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Validate is called by the parser.
func (c *arenaCommand) Validate() error {
	if c.Games < 1 || c.Games > maxArenaGames || c.Parallel < 0 || c.Parallel > maxArenaParallel {
		return fmt.Errorf("--games is from 1 to %d, and --parallel from 1 to %d", maxArenaGames, maxArenaParallel)
	}
	if !(c.Gain >= 0 && c.Gain < 0.5) {
		return errors.New("--gain is a share of the points under 0.5, such as 0.02")
	}
	return nil
}

// Run plays the match. If interrupted, it reports the games so far and fails.
func (c *arenaCommand) Run(ctx context.Context, std streams) error {
	a, errA := c.Player.entrant(c.A)
	b, errB := c.Player.entrant(c.B)
	if err := cmp.Or(errA, errB); err != nil {
		return err
	}
	forfeits, shown := 0, time.Now()
	match := arena.Match{
		A: a, B: b, Games: c.Games, Seed: c.Player.Seed, Parallel: cmp.Or(c.Parallel, runtime.GOMAXPROCS(0)),
		Luck: c.Luck, Gain: c.Gain,
		Forfeited: func(game int, player string, cause error) {
			if forfeits++; forfeits <= maxForfeitsShown {
				fmt.Fprintf(std.err, "game %d: %s forfeits: %v\n", game, player, cause)
			} else if forfeits == maxForfeitsShown+1 {
				fmt.Fprintln(std.err, "further forfeits are only counted")
			}
		},
		Progress: func(t arena.Tally) {
			if time.Since(shown) >= progressInterval || t.Games() == c.Games {
				shown = time.Now()
				fmt.Fprintf(std.err, "%d of %d games: %.1f%%\n", t.Games(), c.Games, 100*t.Score())
			}
		},
	}
	tally, err := match.Run(ctx)
	if err != nil {
		err = fmt.Errorf("stopped after %d of %d games: %w", tally.Games(), c.Games, err)
	}
	if tally.Games() == 0 {
		return err
	}
	return errors.Join(err, c.report(std.out, tally))
}

func (c *arenaCommand) report(out io.Writer, t arena.Tally) error {
	round := func(x float64) float64 { return math.Round(x*1e4) / 1e4 }
	low, high := t.Interval()
	r := arenaReport{
		Games: t.Games(), Score: t.Score(), Low: round(low), High: round(high),
		Wins: t.Wins, Draws: t.Draws, Losses: t.Losses, Forfeits: t.Forfeits, Verdict: t.Verdict,
		TurnMs: [2]float64{round(t.TurnTime(0).Seconds() * 1e3), round(t.TurnTime(1).Seconds() * 1e3)},
	}
	var more string
	if c.Luck {
		low, high := t.Skill.Interval()
		r.Skill = &skillReport{round(t.Skill.Score()), round(low), round(high)}
		more = fmt.Sprintf("without luck: %.1f%% (95%% interval: %.1f%% to %.1f%%)\n", 100*r.Skill.Score, 100*low, 100*high)
	}
	if r.Verdict != "" {
		more += fmt.Sprintf("sequential test for %g: %s\n", c.Gain, r.Verdict)
	}
	if c.JSON {
		return json.NewEncoder(out).Encode(r)
	}
	_, err := fmt.Fprintf(out, "%s scores %.1f%% against %s (95%% interval: %.1f%% to %.1f%%)\n"+
		"%d games: %d won, %d drawn, %d lost\nforfeits: %d and %d\ntime a turn: %.2f ms and %.2f ms\n%s",
		c.A, 100*r.Score, c.B, 100*low, 100*high, r.Games, r.Wins, r.Draws, r.Losses, r.Forfeits[0], r.Forfeits[1], r.TurnMs[0], r.TurnMs[1], more)
	return err
}
