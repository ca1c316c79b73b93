package main

import (
	"math/rand/v2"
	"slices"

	"github.com/rollroom/rollroom/bot/internal/judge"
	"github.com/rollroom/rollroom/bot/internal/rows"
)

const gamesPerBatch = 32

// batch is whole games on their way through the model.
type batch struct {
	samples []sample
	// These have a row of sums for each sample, which backward replaces by their gradients.
	// The first has one more, for the centring.
	first, second []float32
	inputs        []rows.FloatTerm
}

// train takes steps on batches drawn from games.
func (m *model) train(games []game, batches int, rate float32, random *rand.Rand) {
	drawn := make([]game, gamesPerBatch)
	for range batches {
		for i := range drawn {
			drawn[i] = games[random.IntN(len(games))]
		}
		m.forward(drawn)
		setMisses(m.batch.samples)
		m.backward(rate)
	}
}

// test says how well the model fits games, without learning from them.
func (m *model) test(games []game) (f fit) {
	for some := range slices.Chunk(games, gamesPerBatch) {
		m.forward(some)
		f.add(m.batch.samples)
	}
	return f
}

func (m *model) forward(games []game) {
	b := &m.batch
	b.samples, b.first, b.second = b.samples[:0], b.first[:0], b.second[:0]
	m.first.forget()
	m.second.forget()
	var centring [judge.FirstUnits]float32
	count := 0
	for _, g := range games {
		count += len(g)
	}
	m.first.apply(centring[:], count, m.typical)
	for _, g := range games {
		for i := range g {
			b.first, b.second = append(b.first, centring[:]...), append(b.second, make([]float32, secondWidth)...)
			b.samples = append(b.samples, m.judge(&g[i], len(b.samples)))
		}
	}
}

// judge fills in the sums of the batch's last sample.
func (m *model) judge(p *position, index int) sample {
	b := &m.batch
	first, second := b.first[index*judge.FirstUnits:], b.second[index*secondWidth:]
	var survey, none judge.Survey
	var terms [judge.MostChanges]rows.Term
	survey.Take(&p.board)
	b.inputs = b.inputs[:0]
	for _, t := range survey.ChangesSince(&none, terms[:0]) {
		b.inputs = append(b.inputs, rows.FloatTerm{Row: int32(t.Row), Factor: float32(t.Factor)})
	}
	m.first.apply(first, index, b.inputs)

	firing, count := b.inputs[:0], 0
	firing = slices.Grow(firing, judge.FirstUnits+1)[:judge.FirstUnits+1]
	for unit, sum := range first {
		firing[count] = rows.FloatTerm{Row: int32(unit), Factor: sum}
		count += positive(sum)
	}
	firing[count] = rows.FloatTerm{Row: judge.FirstUnits, Factor: 1}
	m.second.apply(second, index, firing[:count+1])

	logOdds := second[0] * m.output.weights[0]
	for unit := 1; unit < judge.SecondUnits; unit++ {
		logOdds += max(second[unit], 0) * m.output.weights[unit]
	}
	return newSample(p, &survey, logOdds, second[judge.SecondUnits:])
}

func positive(x float32) (one int) {
	if x > 0 {
		one = 1
	}
	return one
}

// backward takes one step against the samples' misses.
func (m *model) backward(rate float32) {
	b := &m.batch
	var transposed [secondWidth * judge.FirstUnits]float32
	for unit := range judge.FirstUnits {
		for column, weight := range m.second.row(unit) {
			transposed[column*judge.FirstUnits+unit] = weight
		}
	}
	var outputBlame [secondWidth]float32
	var total [judge.FirstUnits]float32
	for i := range b.samples {
		first, second := b.first[i*judge.FirstUnits:][:judge.FirstUnits], b.second[i*secondWidth:][:secondWidth]
		m.blameSecond(&b.samples[i], second, &outputBlame)
		b.inputs = b.inputs[:0]
		for column, blame := range second {
			if blame != 0 {
				b.inputs = append(b.inputs, rows.FloatTerm{Row: int32(column), Factor: blame})
			}
		}
		var blames [judge.FirstUnits]float32
		rows.AddFloats(blames[:], transposed[:], b.inputs)
		for unit, sum := range first {
			first[unit] = blames[unit] * float32(positive(sum))
			total[unit] += first[unit]
		}
	}
	b.first = append(b.first, total[:]...)
	m.first.step(b.first, rate)
	m.second.step(b.second, rate)
	m.output.uses[0] = append(m.output.uses[0][:0], rows.FloatTerm{Factor: 1})
	m.output.step(outputBlame[:], rate)
}

// blameSecond replaces a sample's sums in the second layer by their gradients.
func (m *model) blameSecond(s *sample, sums []float32, outputBlame *[secondWidth]float32) {
	for unit, sum := range sums[:judge.SecondUnits] {
		if sums[unit] = 0; unit == 0 || sum > 0 {
			outputBlame[unit] += s.miss * sum
			sums[unit] = s.miss * m.output.weights[unit]
		}
	}
	for i, trait := range s.traits {
		sums[judge.SecondUnits+i] = s.luckMiss * trait
	}
}
