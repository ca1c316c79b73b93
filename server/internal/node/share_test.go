package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

func TestTheDevicesOfOneAddressCannotTakeEveryRoom(t *testing.T) {
	servertest.RunLimited(t, node.Limits{GamesPerMinute: 1}, func(t *testing.T, s *server) {
		tvs := make([]*servertest.TV, 120)
		for n := range tvs {
			tvs[n] = s.TV()
		}
		outcomes := map[pb.Reason]int{}
		for _, tv := range tvs {
			outcomes[tv.Create(&pb.Create{Mode: hotSeat})]++
		}
		equal(t, "games started", outcomes[accepted], 100)
		equal(t, "games refused", outcomes[pb.Reason_REASON_TOO_FAST], 20)
		time.Sleep(time.Minute)
		equal(t, "a game a minute later", tvs[119].Create(&pb.Create{Mode: hotSeat}), accepted)
	})
}
