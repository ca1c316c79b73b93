package judge

import (
	_ "embed"
	"encoding/binary"
	"sync"

	"github.com/rollroom/rollroom/bot/internal/rows"
)

// The large network has two layers of rectified units, though the second's unit 0 is linear.
const (
	FirstUnits  = 6 * rows.Tile
	SecondUnits = rows.Tile
)

const (
	// A unit of the first layer passes on its sum with this many fewer bits, and at most maxFiring.
	firingShift = 4
	maxFiring   = 1<<15 - 1
)

// Large is the master's network, in the fixed point of [One]. Its file is the same numbers in order, little-endian.
type Large struct {
	First [LargeInputs * FirstUnits]int16
	// Second has a row for each unit of the first layer, and a last for the constant.
	Second [(FirstUnits + 1) * SecondUnits]int16
	Output [SecondUnits]int16
}

//go:embed large.bin
var trainedFile []byte

// Trained returns the network that bot/internal/train made.
var Trained = sync.OnceValue(func() *Large {
	network := new(Large)
	for _, weights := range [][]int16{network.First[:], network.Second[:], network.Output[:]} {
		read, err := binary.Decode(trainedFile, binary.LittleEndian, weights)
		if err != nil {
			panic(err)
		}
		trainedFile = trainedFile[read:]
	}
	return network
})

// Judge returns a judge for one goroutine.
func (n *Large) Judge() Judge { return &largeJudge{network: n} }

// largeJudge keeps the first layer's sums for the last board, and adds only what the next one changes.
type largeJudge struct {
	network *Large
	surveys [2]Survey
	latest  int
	sums    [FirstUnits]int32
	terms   [MostChanges]rows.Term
}

func (j *largeJudge) Rate(b Board) (logOdds float64, danger int) {
	earlier, survey := &j.surveys[j.latest], &j.surveys[1-j.latest]
	j.latest = 1 - j.latest
	survey.Take(&b)
	rows.Add(j.sums[:], j.network.First[:], survey.ChangesSince(earlier, j.terms[:0]))

	firing := 0
	for unit, sum := range &j.sums {
		j.terms[firing] = rows.Term{Row: uint16(unit), Factor: int16(min(sum>>firingShift, maxFiring))}
		firing += int(uint32(-sum) >> 31)
	}
	j.terms[firing] = rows.Term{Row: FirstUnits, Factor: One >> firingShift}
	var second [SecondUnits]int32
	rows.Add(second[:], j.network.Second[:], j.terms[:firing+1])

	total := int64(min(second[0], 0)) * int64(j.network.Output[0])
	for unit, sum := range &second {
		total += int64(max(sum, 0)) * int64(j.network.Output[unit])
	}
	return float64(total) / (One * One * (One >> firingShift)), survey.Danger()
}
