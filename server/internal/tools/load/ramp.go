package load

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/rollroom/rollroom/server/internal/support/wait"
)

// Ramp is a load that grows as a real one does: each room plays as soon as it is open.
type Ramp struct {
	// Gap is the time between rooms, and Interval that between a room's presses.
	Gap, Interval time.Duration
	// More is asked before each room, with how many have been offered.
	More func(offered int, sofar *Result) bool
	// Hold is how long the rooms play on after the last has been offered.
	Hold time.Duration
}

// Climb offers rooms, plays those that the server takes, and closes them.
// A room that fails to open for any cause but a refusal loses a key.
func Climb[R Room](ctx context.Context, ramp Ramp, start func(context.Context) (R, error)) *Result {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	result, began := &Result{}, time.Now()
	var opening, playing sync.WaitGroup
	var mu sync.Mutex
	var rooms []Room
	for i := 0; wait.For(ctx, time.Until(began.Add(time.Duration(i)*ramp.Gap))) && ramp.More(i, result); i++ {
		opening.Go(func() {
			room, err := start(ctx)
			if err != nil {
				room.Close()
				if !errors.Is(err, ErrRefused) {
					result.lose(err)
				}
				return
			}
			first := time.Now().Add(rand.N(ramp.Interval))
			playing.Go(func() { result.press(ctx, room, first, first.Add(forEver), ramp.Interval) })
			mu.Lock()
			defer mu.Unlock()
			rooms = append(rooms, room)
		})
	}
	opening.Wait()
	wait.For(ctx, ramp.Hold)
	stop()
	playing.Wait()
	result.Rooms = len(rooms)
	Close(rooms)
	return result
}

const forEver = 100 * 365 * 24 * time.Hour
