//go:build unix

// Command player answers fairymatch with the fairy bot's moves. It is also built
// inside earlier commits, so it may use only what release 1 had.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"syscall"
	"time"

	"github.com/rollroom/rollroom/bot"
	"github.com/rollroom/rollroom/internal/fairy"
	"github.com/rollroom/rollroom/server/internal/room/games/fairybot"
)

// request is as fairymatch's.
type request struct {
	Definition string
	Moves      []string
	Level      string
	Think      time.Duration
	Seed       uint64
}

func main() {
	var game *fairy.Game
	for requests := json.NewDecoder(os.Stdin); ; {
		var r request
		if err := requests.Decode(&r); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		if r.Definition != "" {
			game = must(fairy.ParseVariant(r.Definition)).Start()
		}
		for _, name := range r.Moves {
			next, _, err := game.Play(name)
			game = must(next, err)
		}
		fmt.Println(fairybot.Choose(must(bot.ParseLevel(r.Level)), game, rand.New(rand.NewPCG(r.Seed, 0)), timer(r.Think)))
	}
}

// timer counts the processor's time, so that a busy machine takes none from either player.
// That passes no faster than the wall's, which is cheaper to read and so is read first.
func timer(think time.Duration) (timeUp func() bool) {
	if think <= 0 {
		return nil
	}
	end, soonest := processorTime()+think, time.Now().Add(think)
	return func() bool {
		if time.Until(soonest) > 0 {
			return false
		}
		left := end - processorTime()
		soonest = time.Now().Add(left)
		return left <= 0
	}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return must(time.Duration(usage.Utime.Nano()+usage.Stime.Nano()), err)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
