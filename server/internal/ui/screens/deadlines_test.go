package screens

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
)

func TestScenesWithOneDeadlineShareItsCountdown(t *testing.T) {
	end := time.Unix(100, 123_456_789)
	feedAt := func(left time.Duration) ui.Feed {
		table := &pb.Table{AbortInMs: new(uint32(left.Milliseconds()))}
		return countdown(&ui.Game{Scene: &stage.Scene{At: end.Add(-left), Picture: stage.Picture{Table: table}}})
	}
	first, second := feedAt(30*time.Second+700*time.Microsecond), feedAt(20*time.Second+100*time.Microsecond)
	if late := first.(ui.Countdown).To.Sub(end); first != second || late < 0 || late > 50*time.Millisecond {
		t.Errorf("the deadline %v is counted down as %v, and then as %v", end, first, second)
	}
}
