package redisstore

import (
	"context"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// BenchmarkAppend has one room append to a Cluster, and then many at once. It reports how often Redis read a socket.
func BenchmarkAppend(b *testing.B) {
	cluster := storetest.StartCluster(b, storetest.Guard{}, 0)
	s, err := Open(b.Context(), cluster.URL, zap.NewNop())
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	var rooms atomic.Int64
	play := func(b *testing.B, more func() bool) {
		room, entries := strconv.FormatInt(rooms.Add(1), 10), storetest.Entries("a roll", "a move")
		err := s.Create(b.Context(), room, 1, nil, time.Hour)
		for position := 0; err == nil && more(); position += len(entries) {
			ctx, cancel := context.WithTimeout(b.Context(), 2*time.Second) // as a room does
			err = s.Append(ctx, room, 1, position, entries, time.Hour)
			cancel()
		}
		if err != nil {
			b.Error(err)
		}
	}
	reads := func() (total float64) {
		for _, primary := range cluster.Primaries {
			count, _ := strconv.ParseFloat(primary.Client.InfoMap(b.Context(), "stats").Item("Stats", "total_reads_processed"), 64)
			total += count
		}
		return total
	}
	measure := func(name string, run func(*testing.B)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			before := reads()
			run(b)
			b.ReportMetric((reads()-before)/float64(b.N), "reads/op")
		})
	}
	measure("alone", func(b *testing.B) { play(b, b.Loop) })
	measure("together", func(b *testing.B) {
		b.SetParallelism(64)
		b.RunParallel(func(pb *testing.PB) { play(b, pb.Next) })
	})
}
