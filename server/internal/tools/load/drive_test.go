package load

import (
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

// scripted answers its keys after these delays, and then fails.
type scripted []time.Duration

func (s *scripted) Press(context.Context, time.Time) (time.Time, bool, error) {
	if len(*s) == 0 {
		return time.Time{}, false, errors.New("gone")
	}
	time.Sleep((*s)[0])
	*s = (*s)[1:]
	return time.Now(), false, nil
}

func (*scripted) Close() {}

func TestALateAnswerCountsAgainstTheKeysThatItHoldsUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		result := Drive(t.Context(), []Room{&scripted{2500 * time.Millisecond, 0, 0, 0}}, time.Second, 4*time.Second, io.Discard)
		for share, want := range map[float64]float64{0.25: 0, 0.5: 500, 0.75: 1500, 0.99: 2500} {
			if got := result.Keys.Millis(share); got != want {
				t.Errorf("%v of the keys took up to %v ms, want %v", share, got, want)
			}
		}
	})
}

func TestEachFailsIfItsContextEndsBeforeItIsDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Each(ctx, 1, func(context.Context, int) error { return nil }); !errors.Is(err, context.Canceled) {
		t.Fatalf("the error is %v", err)
	}
}

func TestEveryKeyThatABrokenRoomOwesIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		result := Drive(t.Context(), []Room{&scripted{0, 0}}, time.Second, 5*time.Second, io.Discard)
		if result.Answered() != 2 || result.Lost.Load() != 3 || result.Failure.Load() == nil {
			t.Fatalf("%d keys were answered and %d lost", result.Answered(), result.Lost.Load())
		}
	})
}
