package device

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// checkFresh refuses an input that was meant for something no longer there.
func checkFresh(c *ui.Context, from *Source, input *pb.Input, confirms bool) error {
	stale := !stillOpen(c, input.GetScreen())
	if confirms && !stale {
		stale = c.Guarded() || c.Stack.OnBoard() && c.Game.Seated() && c.Game.Scene.Stamp.Stale(stage.RevisionOf(input.GetRevision()), true)
	}
	if !stale {
		return nil
	}
	if confirms {
		from.remote.Cancel()
	}
	return text.ErrStale
}

// stillOpen reports whether a key pressed on that screen may act on the top one.
// It may if only the device's own keys have opened screens over it since.
func stillOpen(c *ui.Context, id uint32) bool {
	for depth := len(c.Stack) - 1; depth >= 0; depth-- {
		if screenID(c, depth) == id {
			return true
		}
		if c.Stack[depth].Unasked {
			break
		}
	}
	return false
}

// screenID is the FNV-1a hash of what makes the layer at that depth the screen it is.
func screenID(c *ui.Context, depth int) uint32 {
	layer := &c.Stack[depth]
	parts := [3]string{layer.Kind.Name}
	if c.Game != nil && depth >= c.Stack.Depth(ui.AtTable) {
		parts[1], parts[2] = c.Game.Scene.ID, layer.Subject
	}
	id := uint32(2166136261)
	for _, part := range parts {
		for i := range len(part) {
			id = (id ^ uint32(part[i])) * 16777619
		}
	}
	return id
}
