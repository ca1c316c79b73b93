package archive

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/server/internal/fairdice"
)

// splitDice parts a DFEN, as the engine writes it, into its position and its dice.
func splitDice(dfen string) (position string, dice []int) {
	const positionFields = 6
	fields := strings.Fields(dfen)
	for _, letter := range strings.ToUpper(strings.Join(fields[positionFields:], "")) {
		dice = append(dice, strings.IndexRune("PNBRQK", letter)+1)
	}
	return strings.Join(fields[:positionFields], " "), dice
}

func faces(roll []byte) []int {
	dice := make([]int, len(roll))
	for i, face := range roll {
		dice[i] = int(face)
	}
	return dice
}

// CheckDice recomputes every roll from the record's secret and seeds. It
// returns what a reader should know even though they all match.
func (g *Game) CheckDice() (caveats []string, _ error) {
	f := g.Fairness
	if f == nil {
		return nil, errors.New(`the record has no "fairness" section`)
	}
	secret, err := hex.DecodeString(f.Secret)
	if err != nil || len(secret) != fairdice.SecretSize {
		return nil, fmt.Errorf("the server's seed is not %d bytes in hex", fairdice.SecretSize)
	}
	if !strings.EqualFold(f.Commitment, fairdice.Commitment(secret)) {
		return nil, errors.New("the server's seed does not match its commitment")
	}
	for i, turn := range g.Turns {
		if i == 0 && f.FirstRollGiven {
			caveats = append(caveats, "the first roll came with the starting position")
		} else if want := faces(fairdice.Roll(secret, f.White.Text, f.Black.Text, i)); !slices.Equal(turn.Dice, want) {
			return nil, fmt.Errorf("turn %d has the dice %v, but the seeds give %v", i+1, turn.Dice, want)
		}
	}
	switch {
	case f.White.ByServer && f.Black.ByServer:
		caveats = append(caveats, "the server supplied both seats' seeds, so it could have chosen the rolls")
	case f.White.ByServer:
		caveats = append(caveats, "the server supplied White's seed")
	case f.Black.ByServer:
		caveats = append(caveats, "the server supplied Black's seed")
	}
	return caveats, nil
}
