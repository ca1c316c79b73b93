package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/tools/load"
)

const profileFile = "server/cmd/rollroom/default.pgo"

// profile records what guides the compiler: a node that plays real games.
func (b *bench) profile() {
	const seconds = 30
	node := b.nodeOnRedis()
	games := open(b, 1000, usual(node, 1).Start)
	file, err := os.Create(profileFile)
	b.must(err)
	defer file.Close()
	var playing sync.WaitGroup
	defer playing.Wait()
	playing.Go(func() { load.Drive(b.ctx, games, time.Second/3, seconds*time.Second, io.Discard) })
	b.get(node, fmt.Sprint("/debug/pprof/profile?seconds=", seconds), func(body io.Reader) {
		_, err := io.Copy(file, body)
		b.must(err)
	})
	fmt.Println("  wrote", profileFile)
}
