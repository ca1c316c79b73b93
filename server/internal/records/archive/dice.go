package archive

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/fairdice"
	"github.com/rollroom/rollroom/server/internal/room/games"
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
	if g.Variant != nil && g.Fairness == nil {
		return nil, errors.New("a fairy game has no dice to verify; rollroom replay checks its moves")
	}
	f := g.Fairness
	secret, err := f.secret()
	if err != nil {
		return nil, err
	}
	for i, turn := range g.Turns {
		if i == 0 && f.FirstRollGiven {
			caveats = append(caveats, "the first roll came with the starting position")
		} else if want := faces(fairdice.Roll(secret, f.White.Text, f.Black.Text, i)); !slices.Equal(turn.Dice, want) {
			return nil, fmt.Errorf("turn %d has the dice %v, but the seeds give %v", i+1, turn.Dice, want)
		}
	}
	for _, side := range games.Sides {
		seed, name := f.Seed(side), sideNames[side]
		if !seed.ByServer {
			continue
		}
		// A stand-in that the server was free to pick would let it choose the rolls.
		if seed.Text != fairdice.StandIn(secret, side.String()) {
			return nil, fmt.Errorf("the seed that the server supplied for %s is not the one that its commitment fixes", name)
		}
		caveats = append(caveats, "the server supplied "+name+"'s seed")
	}
	if f.White.ByServer && f.Black.ByServer {
		caveats = append(caveats, "with no seed from a player, the server could have chosen the rolls")
	}
	return caveats, nil
}

// Seed returns side's share in the dice.
func (f *Fairness) Seed(side pb.Side) *Seed {
	if side == games.Black {
		return &f.Black
	}
	return &f.White
}

// secret returns the server's seed, if it is the one that was committed to.
func (f *Fairness) secret() ([]byte, error) {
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
	return secret, nil
}
