package fairdice

import (
	"bytes"
	"testing"
)

func countingSecret() []byte {
	secret := make([]byte, SecretSize)
	for i := range secret {
		secret[i] = byte(i)
	}
	return secret
}

// The expected values were computed outside this package, from the scheme in docs/fair-dice.md.
func TestKnownValues(t *testing.T) {
	secret := countingSecret()
	for index, want := range map[int][]byte{
		0: {1, 6, 4}, 1: {5, 4, 6}, 2: {5, 6, 1},
		88: {6, 5, 6}, // the byte 251 is used
		13: {3, 4, 6}, // the byte 252 is skipped
	} {
		if got := Roll(secret, "white-seed-000001", "black-seed-000002", index); !bytes.Equal(got, want) {
			t.Errorf("roll %d is %v, want %v", index, got, want)
		}
	}
	if got := Commitment(secret); got != "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd" {
		t.Errorf("the commitment is %s", got)
	}
	if got := StandIn(secret, "SIDE_BLACK"); got != "f40d6bccf94dae01d78f2b12e9da956c" {
		t.Errorf("the stand-in is %s", got)
	}
}

func TestSeedsCannotBeSwappedOrRunTogether(t *testing.T) {
	seen := map[string]bool{}
	for _, seeds := range [][2]string{{"ab", "c"}, {"a", "bc"}, {"c", "ab"}} {
		var rolls []byte
		for index := range 10 {
			rolls = append(rolls, Roll(countingSecret(), seeds[0], seeds[1], index)...)
		}
		if seen[string(rolls)] {
			t.Errorf("%q rolls the same as other seeds", seeds)
		}
		seen[string(rolls)] = true
	}
}

func TestAll216RollsAreEquallyLikely(t *testing.T) {
	const each = 100
	counts := map[string]float64{}
	for index := range 216 * each {
		counts[string(Roll(countingSecret(), "w", "b", index))]++
	}
	var chiSquared float64
	for _, count := range counts {
		chiSquared += (count - each) * (count - each) / each
	}
	// With 215 degrees of freedom, fair dice pass 285 once in a thousand secrets.
	if len(counts) != 216 || chiSquared > 285 {
		t.Errorf("%d different rolls, with χ² = %.0f", len(counts), chiSquared)
	}
}
