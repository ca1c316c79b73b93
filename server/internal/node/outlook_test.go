package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// sentOutlook reports whether any frame that a device has had told it how the game stands.
func sentOutlook(t *testing.T, device *tv) bool {
	t.Helper()
	for _, message := range framesOf(t, device) {
		shown := message.GetView().GetTable()
		if shown != nil && shown.WhiteChance != nil || shown.GetWhite().GetKingDanger()+shown.GetBlack().GetKingDanger() > 0 {
			return true
		}
	}
	return false
}

func TestOnlySpectatorsAreSentTheOutlook(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := friendsOn(t, a, b, &pb.Create{Dfen: "4k3/8/8/8/8/8/P7/K3R3 w - - 0 1 P"})
		openPairing(white)
		phone := c.Connect(scan(t, white))
		near, far := a.TV(), b.TV()
		near.Watch(white.Table().GetGame())
		far.Watch(white.Table().GetGame())
		wait(time.Second)
		phone.Move("a2a3")
		a.Store.SetDown(true)
		black.Try(ok) // the room pauses, and makes a copy of its scene
		a.Store.SetDown(false)
		wait(2 * time.Second)

		for name, spectator := range map[string]*tv{"beside the room": near, "on another node": far} {
			equal(t, "a spectator "+name, sentOutlook(t, spectator), true)
			equal(t, "the danger "+name, spectator.Table().GetBlack().GetKingDanger(), 216-5*5*5)
		}
		for name, player := range map[string]*tv{"White": white, "Black": black, "White's phone": phone} {
			equal(t, name, sentOutlook(t, player), false)
		}
	})
}
