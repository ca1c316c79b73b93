//go:build unix

package seeks

import (
	"context"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/loader"
	"github.com/rollroom/rollroom/server/internal/store/redisstore"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// BenchmarkQueue enters seekers on a real Redis while nobody pairs. It then times
// a pairer that knows none of them, until each has been told of a game that runs in a room.
func BenchmarkQueue(b *testing.B) {
	for _, seekers := range []int{4_000, 50_000} {
		b.Run(strconv.Itoa(seekers), func(b *testing.B) { pairAll(b, seekers) })
	}
}

// cpuTime is this process's, which says more than the clock does on a busy machine.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func pairAll(b *testing.B, seekers int) {
	b.Helper()
	for b.Loop() {
		ctx, log := b.Context(), zap.NewNop()
		s, err := redisstore.Open(ctx, storetest.Redis(b), log)
		must(b, err)
		nodes, err := membership.Join(ctx, s, false)
		must(b, err)
		told := make([]atomic.Bool, seekers)
		var count atomic.Int32
		allTold := make(chan struct{})
		players := player.NewBook(s, func(_ context.Context, device string) {
			if i, _ := strconv.Atoi(device); !told[i].Swap(true) && int(count.Add(1)) == seekers {
				close(allTold)
			}
		})
		games := lobby.New(s, players)
		hub := room.NewHub(s, nodes, loader.New(nil, games, nil, 0), log, room.Options{})
		hub.Start()
		games.Rooms = hub
		newQueue := func() *Queue {
			jobs := coordinator.New(coordinator.Config{Store: s, Members: nodes, Log: log})
			return New(Config{Store: s, Games: games, Players: players, Members: nodes, Jobs: jobs})
		}
		door, pairing := newQueue(), newQueue()
		door.Jobs.Close()

		occupants := make([]*stored.Occupant, seekers)
		for i := range occupants {
			occupants[i] = &stored.Occupant{Device: strconv.Itoa(i), Name: "Lucky Hedgehog", Rating: &stored.Rating{Value: float64(1000 + i*7%1000)}}
		}
		began := time.Now()
		must(b, each(occupants, func(o *stored.Occupant) error {
			_, err := door.Seek().Check(ctx, o, nil, []Wishes{blitz, rapid}[int(o.GetRating().GetValue())%2])
			return err
		}))
		b.ReportMetric(float64(seekers)/time.Since(began).Seconds(), "entries/s")

		began = time.Now()
		cpuBefore := cpuTime(b)
		pairing.Jobs.Wake(Job)
		select {
		case <-allTold:
		case <-time.After(3 * time.Minute):
			b.Errorf("only %d were told", count.Load())
		}
		b.ReportMetric(float64(seekers/2)/time.Since(began).Seconds(), "games/s")
		b.ReportMetric(float64((cpuTime(b)-cpuBefore).Microseconds())/float64(seekers/2), "cpu-µs/game")
		pairing.Jobs.Close()
		hub.Close()
		must(b, s.Close())
	}
}
