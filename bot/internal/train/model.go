package main

import (
	"math"
	"math/rand/v2"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/rows"
)

const (
	// In training the second layer has more columns, which foretell the luck of a roll.
	secondWidth = rows.FloatTile
	// Placements are rare, and so their gradients noisy.
	placementPace = 0.5
)

// model is judge.Large in floating point.
type model struct {
	first, second, output *layer
	// typical has minus the mean of each measure. Measures are centred on it, which speeds up learning.
	typical []rows.FloatTerm
	batch   batch
}

func newModel(games []game, random *rand.Rand) *model {
	m := &model{
		first:  newLayer(judge.LargeInputs, judge.FirstUnits),
		second: newLayer(judge.FirstUnits+1, secondWidth),
		output: newLayer(1, secondWidth),
	}
	m.scaleTo(games)
	for input := 1; input <= judge.Measured; input++ {
		scatter(m.first.row(input), 0.03*m.first.pace[input], random)
	}
	for unit := range judge.FirstUnits {
		scatter(m.second.row(unit)[:judge.SecondUnits], 0.07, random)
	}
	for unit := range judge.SecondUnits {
		m.output.weights[unit] = 0.2 * float32(1-2*(unit%2))
	}
	return m
}

func scatter(weights []float32, deviation float32, random *rand.Rand) {
	for i := range weights {
		weights[i] = deviation * float32(random.NormFloat64())
	}
}

// scaleTo finds the mean and the spread of each measure in some games.
func (m *model) scaleTo(games []game) {
	var sums, squares [judge.LargeInputs]float64
	var survey judge.Survey
	count := 0.0
	for _, g := range games {
		for i := range g {
			survey.Take(&g[i].board)
			for _, input := range survey.ChangesSince(&judge.Survey{}, nil) {
				sums[input.Row] += float64(input.Factor)
				squares[input.Row] += float64(input.Factor) * float64(input.Factor)
			}
			count++
		}
	}
	for input := range m.first.pace {
		switch mean := sums[input] / count; {
		case input == judge.ConstantInput:
			m.first.pace[input] = 1.0 / judge.Constant
		case input <= judge.Measured:
			m.first.pace[input] = float32(1 / math.Sqrt(max(0.5, squares[input]/count-mean*mean)))
			m.typical = append(m.typical, rows.FloatTerm{Row: int32(input), Factor: float32(-mean)})
		default:
			m.first.pace[input] = placementPace
		}
	}
}

// rounded folds the centring into the constant's row, and leaves out the columns for luck.
func (m *model) rounded() *judge.Large {
	network := new(judge.Large)
	round(network.First[:], m.first.weights)
	bias := make([]float32, judge.FirstUnits)
	rows.AddFloats(bias, m.first.weights, m.typical)
	for unit, weight := range m.first.row(judge.ConstantInput) {
		bias[unit] = weight + bias[unit]/judge.Constant
	}
	round(network.First[judge.ConstantInput*judge.FirstUnits:], bias)
	for unit := range judge.FirstUnits + 1 {
		round(network.Second[unit*judge.SecondUnits:], m.second.row(unit)[:judge.SecondUnits])
	}
	round(network.Output[:], m.output.weights[:judge.SecondUnits])
	return network
}

func round(into []int16, weights []float32) {
	for i, weight := range weights {
		into[i] = int16(max(math.MinInt16, min(math.MaxInt16, math.Round(float64(weight)*judge.One))))
	}
}
