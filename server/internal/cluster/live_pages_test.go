package cluster

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func TestAFullNodeReadsItsRoomsOnceASecondHoweverOftenItIsAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var list playingList
		readings := 0
		for range 20 {
			list.read(func() []*stage.Scene {
				readings++
				return slices.Repeat([]*stage.Scene{{}}, 20_000)
			})
			time.Sleep(100 * time.Millisecond)
		}
		if readings != 2 {
			t.Errorf("it read them %d times in two seconds", readings)
		}
	})
}
