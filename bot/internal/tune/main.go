// Tune makes the expert's weights by self-play, starting from random ones. It
// reads no clock, so the same flags give the same file.
package main

import (
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"

	"github.com/rollroom/rollroom/bot/internal/judge"
)

const (
	// Training draws on this many of the latest generations.
	generationsKept = 24
	// Each sample is drawn this many times on average.
	reuse = 5
	// The learning rate falls evenly from the first to the last.
	firstRate, lastRate = 0.003, 0.0001
)

func main() {
	generations := flag.Int("generations", 130, "rounds of self-play and training")
	games := flag.Int("games", 1000, "games in each round")
	seed := flag.Uint64("seed", 1, "seed of the first weights and of the dice")
	out := flag.String("out", "bot/internal/judge/weights.bin", "file to write")
	flag.Parse()
	if *generations < 1 || *games < 1 {
		log.Fatal("-generations and -games must be at least 1")
	}
	file, err := binary.Append(nil, binary.LittleEndian, tune(*generations, *games, *seed, os.Stderr))
	if err == nil {
		err = os.WriteFile(*out, file, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func tune(generations, games int, seed uint64, progress io.Writer) *judge.Weights {
	random := rand.New(rand.NewPCG(seed, 0))
	m := newModel(random)
	var samples []sample
	var sizes []int
	for generation := range generations {
		fresh := selfPlay(judge.NewNetwork(m.rounded()), games, random.Uint64())
		samples, sizes = append(samples, fresh...), append(sizes, len(fresh))
		// Early targets go stale quickly, so the window starts small.
		if len(sizes) > min(generationsKept, 1+generation/4) {
			samples, sizes = samples[sizes[0]:], sizes[1:]
		}
		rate := firstRate + (lastRate-firstRate)*float32(generation+1)/float32(generations)
		loss := m.train(samples, 1+reuse*len(fresh)/batchSize, rate, random)
		fmt.Fprintf(progress, "generation %d: %d positions, squared error %.5f\n", generation+1, len(fresh), loss)
	}
	return m.rounded()
}
