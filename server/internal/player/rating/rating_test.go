package rating

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/stored"
)

var noon = time.Unix(1_800_000_000, 0)

func rated(value, deviation float64) *stored.Rating {
	return &stored.Rating{Value: value, Deviation: deviation, Volatility: volatility}
}

// The example in Glickman's "Example of the Glicko-2 system", which rounds as it goes.
func TestGlickmansExample(t *testing.T) {
	got := After(rated(1500, 200), noon, Game{rated(1400, 30), 1}, Game{rated(1550, 100), 0}, Game{rated(1700, 300), 0})
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got {%v}, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestEqualsGainAndLoseAlike(t *testing.T) {
	change := func(score float64) float64 { return After(Initial(), noon, Game{Initial(), score}).Value - centre }
	if win, draw, loss := change(1), change(0.5), change(0); win <= 0 || draw != 0 || math.Abs(win+loss) > 1e-9 {
		t.Errorf("a win gives %v, a draw %v and a loss %v", win, draw, loss)
	}
}

func TestDeviationSettlesWithPlayAndWidensWithout(t *testing.T) {
	r, draw := Initial(), Game{rated(1500, 60), 0.5}
	if !Provisional(r) {
		t.Error("a newcomer is not provisional")
	}
	for range 10 {
		r = After(r, noon, draw)
	}
	if Provisional(r) {
		t.Errorf("{%v} is provisional after ten games", r)
	}
	after := func(idle time.Duration) float64 { return After(r, noon.Add(idle), draw).Deviation }
	if now := after(0); after(-idlePeriod) != now || after(idlePeriod-1) != now || after(52*idlePeriod) <= now {
		t.Errorf("the deviation is %v at once, and %v after a year", now, after(52*idlePeriod))
	}
}

func TestNoGamesChangeNothing(t *testing.T) {
	if got := After(Initial(), noon); !proto.Equal(got, Initial()) {
		t.Errorf("got {%v}", got)
	}
}

func TestAnyRunOfResultsStaysWithinBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, bestScore := range []int{0, 2} {
		r := Initial()
		for game := range 2000 {
			opponent := rated(minValue+random.Float64()*3000, minDeviation+random.Float64()*300)
			r = After(r, noon, Game{opponent, float64(random.IntN(bestScore+1)) / 2})
			sound := r.Value >= minValue && r.Value < 5000 && r.Deviation >= minDeviation && r.Deviation <= maxDeviation && r.Volatility > 0
			if !sound {
				t.Fatalf("game %d gives {%v}", game, r)
			}
		}
	}
}
