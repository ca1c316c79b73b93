package rules

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// told is all that a viewer can learn of the results.
func told(t *stored.Tournament) string {
	text := fmt.Sprintln(t.GetHead().GetState(), len(t.GetPlayed()))
	for _, e := range t.GetEntrants() {
		text += fmt.Sprintln(e.GetScore(), e.GetWins(), e.GetDraws(), e.GetLosses(), e.GetPause())
	}
	for _, m := range t.GetBracket() {
		text += fmt.Sprintln(m.GetUpper(), m.GetLower(), m.GetDecided(), m.GetWinner(), m.GetGames())
	}
	return text
}

func TestRewindingGivesTheResultsAsTheyStood(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		e := newEvent(t, []stored.TournamentFormat{stored.Arena, stored.Knockout}[seed%2], 2+random.IntN(12))
		var stood []string
		for e.pairAfter(time.Minute); len(e.Playing) > 0 && len(stood) < 30; e.pairAfter(time.Minute) {
			stood = append(stood, told(e.Tournament))
			game := e.Playing[random.IntN(len(e.Playing))]
			Record(e.Tournament, Result{Game: game.GetId(), Outcome: stored.GameOutcome(1 + random.IntN(5)), Forfeit: random.IntN(8) == 0}, e.now)
		}
		for aired, want := range stood {
			rewound := Rewound(e.Tournament, aired)
			if got := told(rewound); got != want {
				t.Fatalf("seed %d, after %d games:\n%s\nwant\n%s", seed, aired, got, want)
			}
			seated := map[uint32]bool{}
			for _, game := range rewound.GetPlaying() {
				if seated[game.GetWhite()] || seated[game.GetBlack()] || game.GetOutcome() != 0 {
					t.Fatalf("seed %d, after %d games: in play are %v", seed, aired, rewound.GetPlaying())
				}
				seated[game.GetWhite()], seated[game.GetBlack()] = true, true
			}
			if next := e.Played[aired]; rewound.Playing[0].GetId() != next.GetId() {
				t.Fatalf("seed %d: {%v} is not in play again", seed, next)
			}
		}
	}
}
