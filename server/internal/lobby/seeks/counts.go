package seeks

import (
	"context"
	"errors"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	countsKey = "seeks/counts"
	// CountsEvery is how long all callers on a node share one answer of Queue.Counts.
	CountsEvery = time.Second
)

// Counts says how many are waiting. It leaves out those who are held back or have a game.
type Counts struct {
	// Lines has one entry for each variant and clock that anyone waits at. Do not change it.
	Lines   []*stored.SeekCount
	tickets int
}

// At returns how many wait for a variant, by id, at a clock. The empty id is
// Dice Chess, and a nil clock counts those who asked for any.
func (c Counts) At(variant string, control *pb.TimeControl) (people, bots int) {
	for _, line := range c.Lines {
		if line.GetVariant() == variant && clockOf(line.GetControl()) == clockOf(control) {
			return int(line.GetPeople()), int(line.GetBots())
		}
	}
	return 0, 0
}

// countsCache is the counts as this node last read them.
type countsCache struct {
	mu     sync.Mutex
	counts Counts
	readAt time.Time
}

// Counts reads the store at most once in CountsEvery. Whoever asks meanwhile, or
// while the store is away, gets the last answer.
func (q *Queue) Counts(ctx context.Context) Counts {
	c := &q.counts
	c.mu.Lock()
	counts, due := c.counts, time.Since(c.readAt) >= CountsEvery
	if due {
		c.readAt = time.Now()
	}
	c.mu.Unlock()
	if !due {
		return counts
	}
	value, err := q.Store.Get(ctx, countsKey)
	read := &stored.SeekCounts{}
	if err != nil && !errors.Is(err, store.ErrNotFound) || proto.Unmarshal(value, read) != nil {
		return counts
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts = Counts{Lines: read.GetCounts(), tickets: int(read.GetTickets())}
	return c.counts
}
