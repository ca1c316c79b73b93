package arena

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/engine"
)

// A program that hangs in this many games in a row is not waited for again.
const maxSilences = 3

var errWithdrawn = fmt.Errorf("it hung in %d games in a row, and is not asked again", maxSilences)

// Match is a series of pairs of games. The two games of a pair have the same
// dice, with A as White in the first and as Black in the second.
type Match struct {
	A, B  Entrant
	Games int
	Seed  uint64
	// Parallel is how many games run at once.
	Parallel int
	// Luck has each roll's luck measured, for Tally.Skill.
	Luck bool
	// Gain, unless 0, ends the match once a sequential test can say whether A gains that much over an even score.
	Gain float64
	// Forfeited is told of each forfeit, and Progress of the tally after each
	// pair. Neither may be nil, and they are never called at the same time.
	Forfeited func(game int, player string, cause error)
	Progress  func(Tally)
}

// Run plays the match. If ctx ends, it returns the pairs finished so far and the cause.
func (m *Match) Run(ctx context.Context) (Tally, error) {
	var (
		pairs    = (m.Games + 1) / 2
		taken    atomic.Int64
		silences [2]atomic.Int64
		workers  sync.WaitGroup
		mu       sync.Mutex
		tally    Tally
	)
	playing, decided := context.WithCancel(ctx)
	defer decided()
	for range min(m.Parallel, pairs) {
		workers.Go(func() {
			players := [2]Player{m.A.New(), m.B.New()}
			defer players[0].Close()
			defer players[1].Close()
			for pair := int(taken.Add(1)) - 1; pair < pairs; pair = int(taken.Add(1)) - 1 {
				games, err := m.playPair(playing, players, &silences, pair)
				if err != nil {
					return
				}
				mu.Lock()
				if playing.Err() == nil && m.count(&tally, pair, games) {
					decided()
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	return tally, context.Cause(ctx)
}

// count adds a pair to the tally, and reports whether that decides the sequential test.
func (m *Match) count(tally *Tally, pair int, games []Game) (decided bool) {
	tally.addPair(games)
	for i, game := range games {
		if game.Forfeit != nil {
			m.Forfeited(2*pair+i+1, [2]string{m.A.Name, m.B.Name}[loser(game, i)], game.Forfeit)
		}
	}
	if m.Gain > 0 {
		tally.Verdict = tally.Skill.Test(m.Gain)
	}
	m.Progress(*tally)
	return tally.Verdict == Gain || tally.Verdict == NoGain
}

// play is Play with the luck measured, outside either player's time.
func (m *Match) play(ctx context.Context, white, black Player, pair int) (Game, error) {
	var luck [2]float64
	game, err := Play(ctx, white, black, m.Seed, uint64(pair), func(rolled engine.Game, _ []engine.Action) {
		if m.Luck {
			luck[rolled.Mover()] += bot.Luck(rolled)
		}
	})
	game.WhitesLuck = luck[engine.White] - luck[engine.Black]
	return game, err
}

// playPair returns two games, or one at the end of an odd match. Here and in
// the tally, 0 stands for A and 1 for B, and player i is White in game i.
func (m *Match) playPair(ctx context.Context, players [2]Player, silences *[2]atomic.Int64, pair int) ([]Game, error) {
	games := make([]Game, min(2, m.Games-2*pair))
	for white := range games {
		game, black := &games[white], 1-white
		switch {
		case silences[white].Load() >= maxSilences:
			*game = Game{Outcome: engine.BlackWins, Forfeit: errWithdrawn}
		case silences[black].Load() >= maxSilences:
			*game = Game{Outcome: engine.WhiteWins, Forfeit: errWithdrawn}
		default:
			var err error
			if *game, err = m.play(ctx, players[white], players[black], pair); err != nil {
				return nil, err
			}
			if errors.Is(game.Forfeit, errSilent) {
				silences[loser(*game, white)].Add(1)
			} else if game.Forfeit == nil {
				silences[0].Store(0)
				silences[1].Store(0)
			}
		}
	}
	return games, nil
}

// loser returns who lost a game that was not drawn.
func loser(game Game, white int) int {
	if game.Outcome == engine.BlackWins {
		return white
	}
	return 1 - white
}
