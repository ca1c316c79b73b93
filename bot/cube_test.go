package bot

import "testing"

// withChance returns an outlook with a whole chance of winning, of which a part is the coming roll's.
func withChance(chance, strike float64) outlook {
	return outlook{strike, (chance - strike) / (1 - strike)}
}

func TestAVolatileLeadIsDoubledAndAQuietOneWaits(t *testing.T) {
	if sharp, quiet := withChance(0.67, 0.42), withChance(0.67, 0); !sharp.doubles(false) || quiet.doubles(false) {
		t.Errorf("sharp: %v, quiet: %v", sharp.doubles(false), quiet.doubles(false))
	}
}

func TestACubeOfOnesOwnIsGivenUpLater(t *testing.T) {
	later := 0
	for percent := 50; percent < 100; percent++ {
		o := withChance(float64(percent)/100, 0.42)
		if o.doubles(true) && !o.doubles(false) {
			t.Errorf("at %d%% only its owner doubles", percent)
		} else if o.doubles(false) && !o.doubles(true) {
			later++
		}
	}
	if later == 0 {
		t.Error("owning the cube changes nothing")
	}
}

func TestTheCubeInPlainPositions(t *testing.T) {
	for dfen, want := range map[string][2]bool{
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1": {false, true},
		"4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1":      {true, false},
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1":      {false, true},
	} {
		game := parse(t, dfen)
		if got := [2]bool{Doubles(game, false), Takes(game)}; got != want {
			t.Errorf("%s: doubles and takes are %v", dfen, got)
		}
	}
}
