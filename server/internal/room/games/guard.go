package games

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// callPatience is how long one call into a game may take.
	callPatience = 2 * time.Second
	// maxCalls is how many calls into one game may run at once. Go cannot end a
	// goroutine, so it is also the most that the game can leak.
	maxCalls = 64
)

// ErrFailed is in the error of a game that panicked, hung or broke its contract.
// Its reason is one that no client answers by trying again.
var ErrFailed = text.Refuse(pb.Reason_REASON_ILLEGAL, "refusal.game_failed")

// failure is ErrFailed with a cause, which is for the operator and not for players.
type failure struct{ cause error }

func (f failure) Error() string { return "the game's code failed: " + f.cause.Error() }
func (f failure) Unwrap() error { return ErrFailed }

// guard runs the code of one game on other goroutines, so that its caller can give up on it.
type guard struct {
	places chan struct{} // one for each call that is running

	mu      sync.Mutex
	overdue map[string]int // the calls that were given up and still run, by what they were for
	stuck   int            // their number
}

func newGuard() *guard {
	return &guard{places: make(chan struct{}, maxCalls), overdue: map[string]int{}}
}

// call returns what work does, or a failure. While a call is overdue, others for
// the same purpose fail at once, so a room that tries again leaks nothing more.
func call[T any](g *guard, purpose string, work func() (T, error)) (none T, _ error) {
	if g.hopeless(purpose) {
		return none, failure{fmt.Errorf("%s: an earlier call has still not returned", purpose)}
	}
	patience := time.NewTimer(callPatience)
	defer patience.Stop()
	select {
	case g.places <- struct{}{}:
	case <-patience.C:
		return none, failure{fmt.Errorf("%s: %d other calls are running", purpose, maxCalls)}
	}

	var value T
	var err error = failure{errors.New(purpose + ": it ended its goroutine")}
	done := make(chan struct{})
	givenUp := false // under g.mu
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				err = failure{fmt.Errorf("%s: panic: %v\n%s", purpose, cause, debug.Stack())}
			}
			g.mu.Lock()
			defer g.mu.Unlock()
			if givenUp {
				g.count(purpose, -1)
			}
			<-g.places
			close(done)
		}()
		value, err = work()
	}()
	select {
	case <-done:
		return value, err
	case <-patience.C:
	}

	g.mu.Lock()
	defer g.mu.Unlock()
	select {
	case <-done:
		return value, err
	default:
		givenUp = true
		g.count(purpose, +1)
		return none, failure{fmt.Errorf("%s: no answer in %v", purpose, callPatience)}
	}
}

func (g *guard) hopeless(purpose string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.overdue[purpose] > 0 || g.stuck == maxCalls
}

func (g *guard) count(purpose string, change int) {
	g.stuck += change
	if g.overdue[purpose] += change; g.overdue[purpose] == 0 {
		delete(g.overdue, purpose)
	}
}
