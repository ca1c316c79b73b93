package fairy

import (
	"strings"
	"testing"
)

func TestEstimatedValuesAreNearTheKnownOnes(t *testing.T) {
	for xbetza, known := range map[string]int{"N": 300, "B": 320, "R": 500, "Q": 900, "RN": 880, "F": 150, "KNADcaKcabKmabK": 1500, "NmpafsmpacabK": 1100} {
		got := must(ParseVariant(strings.Replace(zoo, "moves = NmpafsmpacabK", "moves = "+xbetza, 1))).Kinds[3].Value
		if t.Log(xbetza, got); abs(got-known) > known/4 {
			t.Errorf("%s is worth %d, not about %d", xbetza, got, known)
		}
	}
	if pawn := must(ParseVariant(zoo)).Kinds[2].Value; abs(pawn-100) > 20 {
		t.Errorf("a pawn is worth %d", pawn)
	}
}

func TestAGivenValueWins(t *testing.T) {
	if got := must(ParseVariant(strings.Replace(zoo, "moves = R\n", "moves = R\nvalue = 2.5\n", 1))).Kinds[1].Value; got != 250 {
		t.Errorf("got %d", got)
	}
}
