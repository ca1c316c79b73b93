package node_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func expectLoggedCause(t *testing.T, s *server, message string) {
	t.Helper()
	entries := s.Logs.FilterMessage(message).All()
	if len(entries) == 0 || !strings.Contains(fmt.Sprint(entries[0].ContextMap()["error"]), storetest.ErrDown.Error()) {
		t.Fatalf("%q is not logged with its cause: %v", message, s.Logs.All())
	}
}

func TestAnUnknownErrorOnAnotherNodeIsLoggedOnBothAndPromisesNothing(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		player, fan := a.TV(), b.TV()
		player.Create(&pb.Create{Mode: hotSeat})
		game := player.Table().GetGame()
		player.SwitchOff()
		wait(2 * time.Minute) // the room leaves memory, so its node must read the store

		a.Store.SetDown(true)
		equal(t, "watching", fan.Watch(game), paused)
		fan.Expect("home", "refusal.failed")
		expectLoggedCause(t, a, "a request from another node failed")
		expectLoggedCause(t, b, "an input failed")
	})
}

func TestAnUnknownErrorBehindAScreenIsLogged(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		seeker := s.TV()
		s.Store.SetDown(true)
		seeker.Choose("home.quick", "quick.5+3")
		seeker.Expect("seeking", "refusal.failed")
		expectLoggedCause(t, s, "background work failed")
	})
}
