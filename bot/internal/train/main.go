// Train makes the master's network by self-play, starting from random weights and
// the expert's games. It reads no clock, so the same flags give the same file.
package main

import (
	"encoding/binary"
	"flag"
	"log"
	"math/rand/v2"
	"os"

	"github.com/rollroom/rollroom/bot/internal/judge"
)

const (
	// The expert plays this share of the generations, until the new network knows as much.
	expertsShare = 0.1
	// Each game is learnt from this many times on average.
	reuse = 8
	// The learning rate falls evenly from the first to the last.
	firstRate, lastRate = 0.0012, 0.00002
)

func main() {
	generations := flag.Int("generations", 100, "rounds of self-play and training")
	games := flag.Int("games", 4000, "games in each round")
	seed := flag.Uint64("seed", 1, "seed of the first weights and of the dice")
	out := flag.String("out", "bot/internal/judge/large.bin", "file to write after each round")
	flag.Parse()
	if *generations < 1 || *games < 1 {
		log.Fatal("-generations and -games must be at least 1")
	}
	train(*generations, *games, *seed, func(generation int, network *judge.Large, fit fit) {
		log.Printf("generation %d: %v", generation+1, fit)
		file, err := binary.Append(nil, binary.LittleEndian, network)
		if err == nil {
			err = os.WriteFile(*out, file, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	})
}

// train learns from each generation's games while the next generation's are played.
func train(generations, games int, seed uint64, report func(generation int, network *judge.Large, fit fit)) {
	random := rand.New(rand.NewPCG(seed, 0))
	player := judge.Tuned().Judge
	fresh := play(player, games, random.Uint64())
	m := newModel(fresh, random)
	var played []game
	for generation := range generations {
		coming := make(chan []game, 1)
		if generation+1 < generations {
			go func(seed uint64) { coming <- play(player, games, seed) }(random.Uint64())
		} else {
			close(coming)
		}
		fit := m.test(fresh)
		played = append(played, fresh...)
		recent := played[len(played)/4:]
		rate := firstRate + (lastRate-firstRate)*float32(generation+1)/float32(generations)
		m.train(recent, 1+reuse*games/gamesPerBatch, rate, random)

		network := m.rounded()
		report(generation, network, fit)
		if fresh = <-coming; float64(generation+1) >= expertsShare*float64(generations) {
			player = network.Judge
		}
	}
}
