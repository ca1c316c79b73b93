package main

import (
	"math"

	"github.com/rollroom/rollroom/bot/internal/rows"
)

const weightDecay = 0.05

// layer is a matrix with a row for each input, and the state of its AdamW optimiser.
type layer struct {
	width                   int
	weights, mean, variance []float32
	// pace scales each row's steps, so that a large input moves the sums no faster than a small one.
	pace []float32
	// uses lists, for each row, the samples of the batch in which its input is not 0.
	uses [][]rows.FloatTerm
}

func newLayer(inputs, width int) *layer {
	l := &layer{width: width, pace: make([]float32, inputs), uses: make([][]rows.FloatTerm, inputs)}
	l.weights, l.mean, l.variance = make([]float32, inputs*width), make([]float32, inputs*width), make([]float32, inputs*width)
	for i := range l.pace {
		l.pace[i] = 1
	}
	return l
}

func (l *layer) row(input int) []float32 { return l.weights[input*l.width:][:l.width] }

// apply adds one sample's weighted inputs to its sums, and notes them for the gradient.
func (l *layer) apply(sums []float32, sample int, inputs []rows.FloatTerm) {
	rows.AddFloats(sums, l.weights, inputs)
	for _, input := range inputs {
		l.uses[input.Row] = append(l.uses[input.Row], rows.FloatTerm{Row: int32(sample), Factor: input.Factor})
	}
}

func (l *layer) forget() {
	for input := range l.uses {
		l.uses[input] = l.uses[input][:0]
	}
}

// step moves the rows that the batch used. blame holds the gradient of each sample's sums.
func (l *layer) step(blame []float32, rate float32) {
	// The floor keeps idle weights' averages out of the slow subnormal range.
	const floor = 1e-12
	gradients := make([]float32, l.width)
	for input, uses := range l.uses {
		if len(uses) == 0 {
			continue
		}
		clear(gradients)
		rows.AddFloats(gradients, blame, uses)
		at, pace := input*l.width, rate*l.pace[input]
		weights, means, variances := l.weights[at:][:len(gradients)], l.mean[at:][:len(gradients)], l.variance[at:][:len(gradients)]
		for i, gradient := range gradients {
			mean := means[i] + 0.1*(gradient+floor-means[i])
			variance := variances[i] + 0.005*(gradient*gradient+floor-variances[i])
			means[i], variances[i] = mean, variance
			weights[i] -= pace*mean/(float32(math.Sqrt(float64(variance)))+0.01) + rate*weightDecay*weights[i]
		}
	}
}
