package load

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// door lets two rooms in, and refuses the rest.
func door() func(context.Context) (*scripted, error) {
	places := make(chan struct{}, 2)
	return func(context.Context) (*scripted, error) {
		room := make(scripted, 100)
		select {
		case places <- struct{}{}:
			return &room, nil
		default:
			return &room, ErrRefused
		}
	}
}

func TestRoomsThatAreRefusedAreLeftOut(t *testing.T) {
	if rooms, err := Open(t.Context(), 5, door()); len(rooms) != 2 || err != nil {
		t.Errorf("got %d rooms and %v", len(rooms), err)
	}
}

func TestARampsRoomsPlayWhileOthersArrive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ramp := Ramp{Gap: time.Second, Interval: time.Second, Hold: 3 * time.Second, More: func(offered int, _ *Result) bool { return offered < 5 }}
		if result := Climb(t.Context(), ramp, door()); result.Rooms != 2 || result.Answered() != 8+7 || result.Lost.Load() != 0 {
			t.Errorf("%d rooms had %d keys answered and %d lost", result.Rooms, result.Answered(), result.Lost.Load())
		}
		broken := func(context.Context) (*scripted, error) { return &scripted{}, errors.New("gone") }
		if result := Climb(t.Context(), ramp, broken); result.Lost.Load() != 5 {
			t.Errorf("rooms that failed lost %d keys", result.Lost.Load())
		}
	})
}
