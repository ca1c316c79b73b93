package judge

import (
	_ "embed"
	"encoding/binary"
	"math"
	"sync"
)

const (
	// Units is the size of the hidden layer. Unit 0 is linear, and the rest are rectified.
	Units = words * lanes
	// One is the weight 1.0 in fixed point.
	One = 4096

	// Three units share a machine word, so that one multiplication serves them all.
	words    = 8
	lanes    = 3
	laneBits = 21
)

// Weights has a row for each input, and a last row from the units to the output.
// Its file is the same numbers in order, little-endian.
type Weights [Inputs + 1][Units]int16

// Network holds weights in the form that is quickest to apply.
type Network struct {
	rows   [Inputs][words]int64
	output [Units]int64
}

//go:embed weights.bin
var tunedFile []byte

// Tuned returns the network that bot/internal/tune made.
var Tuned = sync.OnceValue(func() *Network {
	var weights Weights
	if _, err := binary.Decode(tunedFile, binary.LittleEndian, &weights); err != nil {
		panic(err)
	}
	return NewNetwork(&weights)
})

// NewNetwork packs the weights.
func NewNetwork(weights *Weights) *Network {
	n := new(Network)
	for unit := range Units {
		for input := range Inputs {
			n.rows[input][unit/lanes] += int64(weights[input][unit]) << (unit % lanes * laneBits)
		}
		n.output[unit] = int64(weights[Inputs][unit])
	}
	return n
}

// LogOdds rates the mover's chance of winning, given that its coming roll does
// not capture the king.
func (n *Network) LogOdds(features []Feature) float64 {
	var s0, s1, s2, s3, s4, s5, s6, s7 int64 // an array would not stay in registers
	for _, f := range features {
		row, value := &n.rows[f.Input], int64(f.Value)
		s0, s1, s2, s3 = s0+row[0]*value, s1+row[1]*value, s2+row[2]*value, s3+row[3]*value
		s4, s5, s6, s7 = s4+row[4]*value, s5+row[5]*value, s6+row[6]*value, s7+row[7]*value
	}
	lowest := func(word int64) int64 { return word << (64 - laneBits) >> (64 - laneBits) }
	total := min(lowest(s0), 0) * n.output[0] // the part of unit 0 that the loop cuts off
	for i, word := range [words]int64{s0, s1, s2, s3, s4, s5, s6, s7} {
		for lane := range lanes {
			sum := lowest(word)
			total += max(sum, 0) * n.output[i*lanes+lane]
			word = (word - sum) >> laneBits
		}
	}
	return float64(total) / (One * One)
}

// Judge rates boards for one goroutine.
type Judge interface {
	// Rate returns the log odds that the mover wins, given that its coming roll does not
	// capture the king, and an estimate of how many ordered rolls would.
	Rate(b Board) (logOdds float64, danger int)
}

// Judge returns a judge for one goroutine.
func (n *Network) Judge() Judge { return &smallJudge{network: n} }

type smallJudge struct {
	network  *Network
	features Features
}

func (j *smallJudge) Rate(b Board) (logOdds float64, danger int) {
	j.features.Measure(&b)
	return j.network.LogOdds(j.features.List()), j.features.Danger
}

// Chance turns log odds into a probability.
func Chance(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Survival returns the chance that none of so many ordered rolls comes up.
func Survival(danger int) float64 { return 1 - float64(danger)/OrderedRolls }
