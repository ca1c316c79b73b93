package rating

import (
	"math/rand/v2"
	"testing"

	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestWhatAGameIsWorth(t *testing.T) {
	regular, newcomer := rated(1500, 100), Initial()
	for name, c := range map[string]struct {
		game     Played
		counts   bool
		discount stored.Discount
	}{
		"a full win":                     {Played{Game{regular, 1}, shortTurns, false}, true, 0},
		"a full loss":                    {Played{Game{regular, 0}, shortTurns, false}, true, 0},
		"a short win":                    {Played{Game{regular, 1}, shortTurns - 1, false}, false, stored.Discount_DISCOUNT_SHORT_GAME},
		"a short draw":                   {Played{Game{rated(1900, 100), 0.5}, 2, false}, false, stored.Discount_DISCOUNT_SHORT_GAME},
		"an early resignation":           {Played{Game{regular, 0}, 1, false}, true, 0},
		"the same, against a newcomer":   {Played{Game{newcomer, 0}, 1, false}, true, 0},
		"a full win against a newcomer":  {Played{Game{newcomer, 1}, 40, false}, false, stored.Discount_DISCOUNT_NEW_OPPONENT},
		"a full loss against a newcomer": {Played{Game{newcomer, 0}, 40, false}, false, stored.Discount_DISCOUNT_NEW_OPPONENT},
		"a repeated win":                 {Played{Game{regular, 1}, 40, true}, false, stored.Discount_DISCOUNT_REPEAT},
		"a repeated loss":                {Played{Game{regular, 0}, 40, true}, false, stored.Discount_DISCOUNT_REPEAT},
	} {
		want := regular
		if c.counts {
			want = After(regular, noon, c.game.Game)
		}
		if got, discount := AfterPlaying(regular, noon, c.game); got.Value != want.Value || got.Deviation != want.Deviation || discount != c.discount {
			t.Errorf("%s gives {%v} and %v, want {%v} and %v", name, got, discount, want, c.discount)
		}
	}
}

func TestAnyNumberOfFreshDevicesNeitherLiftsNorEstablishes(t *testing.T) {
	farmer := Initial()
	for range 1000 {
		farmer, _ = AfterPlaying(farmer, noon, Played{Game: Game{Initial(), 1}, Turns: 40})
	}
	if farmer.Value != centre || !Provisional(farmer) {
		t.Errorf("the farmer has {%v}", farmer)
	}
}

func TestNewcomersWhoMeetOnlyEachOtherBecomeEstablished(t *testing.T) {
	const players, rounds = 12, 11
	random := rand.New(rand.NewPCG(1, 2))
	var pool []*stored.Rating
	for range players {
		pool = append(pool, Initial())
	}
	for range rounds {
		random.Shuffle(players, func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
		for i := 0; i < players; i += 2 {
			winner, loser := pool[i], pool[i+1]
			pool[i], _ = AfterPlaying(winner, noon, Played{Game: Game{loser, 1}, Turns: 20})
			pool[i+1], _ = AfterPlaying(loser, noon, Played{Game: Game{winner, 0}, Turns: 20})
		}
	}
	var mean float64
	for _, r := range pool {
		if mean += r.Value / players; Provisional(r) {
			t.Errorf("{%v} is provisional after %d games", r, rounds)
		}
	}
	if mean < centre-10 || mean > centre+10 {
		t.Errorf("the mean has drifted to %.0f", mean)
	}
}
