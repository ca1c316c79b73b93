package table

import (
	"testing"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func TestAllocationsStayFew(t *testing.T) {
	r := begin(t, online(&stored.Setup{}))
	r.roll(ann, "PPP")
	for what, c := range map[string]struct {
		work func()
		most float64
	}{
		"a position's next scene, with eight choices": {func() { r.table.Scene(r.now) }, 14},
		"an arrow": {func() {
			_, _ = r.table.Decide(stage.Command{Verb: stage.Arrow, Player: ann, Seen: r.revision()}, r.now)
			r.table.Draw(r.now)
		}, 0},
	} {
		if got := testing.AllocsPerRun(10, c.work); got > c.most {
			t.Errorf("%s makes %v allocations, want at most %v", what, got, c.most)
		}
	}
}
