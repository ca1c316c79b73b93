package node_test

import (
	"errors"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/games"
)

// framesOf returns every frame that a device has had.
func framesOf(t *testing.T, device *tv) (frames []*pb.ServerMessage) {
	t.Helper()
	for _, frame := range device.Frames() {
		message := &pb.ServerMessage{}
		equal(t, "decoding", proto.Unmarshal(frame, message), nil)
		frames = append(frames, message)
	}
	return frames
}

// sawNothingAfter fails if any frame had a later action, a result or a cursor.
func sawNothingAfter(t *testing.T, spectator *tv, actions uint32) {
	t.Helper()
	for _, frame := range framesOf(t, spectator) {
		view := frame.GetView()
		if view.GetTable().GetActionCount() > actions || view.GetTable().GetResult() != nil ||
			frame.GetFocus() != nil || view.GetFocus().GetCursor() != "" || len(view.GetChoices()) > 0 {
			t.Fatalf("a spectator was sent %v", frame)
		}
	}
}

func watching(on *server, game string) *tv {
	spectator := on.TV()
	spectator.Watch(game)
	return spectator
}

func TestSpectatorsOnEveryNodeSeeADelayedGameLater(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := friendsOn(t, a, b, &pb.Create{Dfen: threePawns, BroadcastDelaySeconds: 20, TimeControl: &pb.TimeControl{InitialSeconds: 60}})
		game := white.Table().GetGame()
		spectators := []*tv{watching(a, game), watching(b, game), watching(c, game)}
		wait(5 * time.Second)
		frames := len(spectators[1].Frames())
		white.Move("e2e4")
		equal(t, "what the opponent sees", black.Table().GetActionCount(), 1)
		equal(t, "frames that tell of the move", len(spectators[1].Frames()), frames)
		wait(3 * time.Second)
		white.Move("d2d4")
		resign(white)
		white.SwitchOff()

		wait(17*time.Second - time.Millisecond)
		spectators = append(spectators, watching(c, game))
		for _, spectator := range spectators {
			sawNothingAfter(t, spectator, 0)
			spectator.Expect("board", "Shown 20 seconds late.")
		}
		wait(time.Millisecond)
		for _, spectator := range spectators {
			sawNothingAfter(t, spectator, 1)
			equal(t, "actions", spectator.Table().GetActionCount(), 1)
			equal(t, "White's clock", clockOf(spectator.Table().GetWhite()), 55*time.Second)
			equal(t, "White is there", spectator.Table().GetWhite().GetConnected(), true)
		}
		wait(3 * time.Second)
		for _, spectator := range spectators {
			spectator.Expect("result")
			equal(t, "actions", spectator.Table().GetActionCount(), 2)
		}
	})
}

func TestADelayOutlivesItsNode(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, _ := friendsOn(t, a, b, &pb.Create{Dfen: threePawns, BroadcastDelaySeconds: 20})
		white.Move("e2e4")
		wait(15 * time.Second)
		white.Move("d2d4")
		a.Crash()
		wait(10 * time.Second)
		spectator := watching(c, white.Table().GetGame())
		sawNothingAfter(t, spectator, 1)
		equal(t, "actions", spectator.Table().GetActionCount(), 1)
		wait(10 * time.Second)
		equal(t, "actions", spectator.Table().GetActionCount(), 2)
	})
}

func TestADelayedGameIsListedAndRecordedAsSpectatorsSeeIt(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Listed: true, BroadcastDelaySeconds: 60})
		game := white.Table().GetGame()
		playQuietly(white, black)
		resign(white)
		wait(2 * time.Second)

		live, _ := s.Node.LivePage(t.Context(), "", 10, false)
		equal(t, "games in play", len(live), 1)
		equal(t, "its turn", live[0].Turn, 0)
		review := &pb.Input{Kind: &pb.Input_Review{Review: &pb.Review{Game: game}}}
		equal(t, "a stranger's review", s.TV().Send(review), pb.Reason_REASON_ILLEGAL)
		equal(t, "a player's review", black.Send(review), accepted)
		_, err := archive.Load(t.Context(), s.Store, games.Library{}, game)
		equal(t, "the record is withheld", errors.Is(err, archive.ErrUnfinished), true)

		wait(time.Minute)
		_, err = archive.Load(t.Context(), s.Store, games.Library{}, game)
		equal(t, "the record afterwards", err, nil)
	})
}

func TestAHostChoosesTheDelay(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		host := s.TV()
		equal(t, "too long", host.Create(&pb.Create{Mode: online, BroadcastDelaySeconds: 901}), pb.Reason_REASON_MALFORMED)
		host.Choose("home.friend", "friend.create", "option.delay", "option.delay", "new_game.start")
		equal(t, "seconds", host.Table().GetBroadcastDelaySeconds(), 30)

		guest := s.TV()
		guest.Join(host.Table().GetCode())
		playQuietly(host, guest)
		resign(host)
		wait(okGuard)
		host.Choose("result.rematch")
		wait(okGuard)
		guest.Choose("offer.accept")
		wait(time.Second)
		equal(t, "a rematch has begun", host.Table().GetResult() == nil, true)
		equal(t, "its delay", host.Table().GetBroadcastDelaySeconds(), 30)
	})
}
