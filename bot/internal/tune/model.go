package main

import (
	"math"
	"math/rand/v2"

	"github.com/rollroom/rollroom/bot/internal/judge"
)

const (
	batchSize   = 256
	weightDecay = 0.02
	outputRow   = judge.Inputs
)

type matrix [judge.Inputs + 1][judge.Units]float32

// model is judge.Network in floating point, with the state of its AdamW optimiser.
type model struct {
	weights, gradient, mean, variance matrix
	// largest is the greatest value that each input has had. Rows with large
	// inputs take smaller steps.
	largest [judge.Inputs + 1]uint16
}

func newModel(random *rand.Rand) *model {
	m := new(model)
	for unit := range judge.Units {
		for input := range judge.Inputs {
			m.weights[input][unit] = 0.01 * float32(random.NormFloat64())
		}
		m.weights[outputRow][unit] = 0.3 * float32(1-2*(unit%2))
	}
	return m
}

// train takes steps on batches drawn from samples, and returns the mean squared error.
func (m *model) train(samples []sample, batches int, rate float32, random *rand.Rand) (loss float64) {
	for range batches {
		for range batchSize {
			miss := m.learn(samples[random.IntN(len(samples))])
			loss += float64(miss * miss)
		}
		m.step(rate)
	}
	return loss / float64(batches*batchSize)
}

func (m *model) forward(features []judge.Feature) (units [judge.Units]float32, logOdds float32) {
	for _, f := range features {
		addScaled(&units, &m.weights[f.Input], float32(f.Value))
	}
	for unit := range units {
		if unit > 0 {
			units[unit] = max(units[unit], 0)
		}
		logOdds += units[unit] * m.weights[outputRow][unit]
	}
	return units, logOdds
}

// learn adds the gradient of one sample's cross-entropy, and returns the error.
func (m *model) learn(s sample) (miss float32) {
	units, logOdds := m.forward(s.features)
	miss = float32(judge.Chance(float64(logOdds))) - s.target
	addScaled(&m.gradient[outputRow], &units, miss)
	var blame [judge.Units]float32
	for unit, value := range units {
		if unit == 0 || value > 0 {
			blame[unit] = miss * m.weights[outputRow][unit]
		}
	}
	for _, f := range s.features {
		addScaled(&m.gradient[f.Input], &blame, float32(f.Value))
		m.largest[f.Input] = max(m.largest[f.Input], f.Value)
	}
	return miss
}

func addScaled(sum, row *[judge.Units]float32, factor float32) {
	for i := 0; i <= judge.Units-4; i += 4 {
		sum[i] += row[i] * factor
		sum[i+1] += row[i+1] * factor
		sum[i+2] += row[i+2] * factor
		sum[i+3] += row[i+3] * factor
	}
}

func (m *model) step(rate float32) {
	// The floor keeps idle weights' averages out of the slow subnormal range.
	const floor = 1e-12
	for row := range m.weights {
		rowRate := rate / max(1, float32(m.largest[row])/4)
		for unit, gradient := range &m.gradient[row] {
			mean, variance, weight := &m.mean[row][unit], &m.variance[row][unit], &m.weights[row][unit]
			*mean += 0.1 * (gradient + floor - *mean)
			*variance += 0.005 * (gradient*gradient + floor - *variance)
			*weight -= rowRate * (*mean/(float32(math.Sqrt(float64(*variance)))+0.01) + weightDecay**weight)
		}
	}
	m.gradient = matrix{}
}

func (m *model) rounded() *judge.Weights {
	var weights judge.Weights
	for row := range weights {
		for unit, weight := range m.weights[row] {
			weights[row][unit] = int16(max(math.MinInt16, min(math.MaxInt16, math.Round(float64(weight)*judge.One))))
		}
	}
	return &weights
}
