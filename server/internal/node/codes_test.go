package node_test

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// valuesUnder returns the stored values whose keys have a prefix.
func valuesUnder(t *testing.T, s store.Store, prefix string) (values []store.Item) {
	t.Helper()
	equal(t, "reading the store", s.Dump(t.Context(), func(item store.Item) error {
		if item.Kind == store.ValueKind && strings.HasPrefix(item.Name, prefix) {
			values = append(values, item)
		}
		return nil
	}), nil)
	return values
}

// sharedBy returns what a device's "Invite spectators" hands out.
func sharedBy(viewer *tv) *pb.Invitation {
	viewer.Press(back)
	viewer.Choose("menu.share")
	defer viewer.Press(back, back)
	return viewer.Screen().GetInvitation()
}

func wasSent(viewer *tv, text string) bool {
	return slices.ContainsFunc(viewer.Frames(), func(frame []byte) bool { return bytes.Contains(frame, []byte(text)) })
}

func TestWhatIsHandedOutForWatchingTakesNoSeat(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		host, fan, stranger, guest := a.TV(), b.TV(), c.TV(), b.TV()
		host.Create(&pb.Create{Mode: online})
		seatCode, shared := host.Screen().GetInvitation().GetCode(), sharedBy(host)
		equal(t, "the code on the host's table", host.Table().GetCode(), seatCode)

		fan.Choose("home.watch", "watch.code")
		equal(t, "watching", fan.Type(shared.GetCode()), accepted)
		equal(t, "what a spectator passes on", proto.Equal(sharedBy(fan), shared), true)
		equal(t, "the code on a spectator's table", fan.Table().GetCode(), shared.GetCode())
		equal(t, "joining by the game's id", stranger.Join(fan.Table().GetGame()), noGame)
		equal(t, "joining by the code", stranger.Join(shared.GetCode()), pb.Reason_REASON_ROOM_FULL)
		stranger.Expect("home", "refusal.watch_only")
		a.Crash()
		wait(3 * time.Second)
		host.ResumeOn(c)
		fan.Resume()
		equal(t, "joining after a crash", fan.Join(shared.GetCode()), pb.Reason_REASON_ROOM_FULL)
		host.Expect("board", "status.waiting")

		equal(t, "the host's invitation", guest.Join(seatCode), accepted)
		equal(t, "the same link again", guest.Join(seatCode), accepted)
		equal(t, "seats", len(guest.View().GetSeats()), 1)
		stranger.Join(shared.GetCode())
		stranger.Choose("seats_taken.watch")
		equal(t, "the game watched", stranger.Table().GetGame(), host.Table().GetGame())
		equal(t, "a spectator was sent the seat's code", wasSent(fan, seatCode) || wasSent(stranger, seatCode), false)

		resign(host)
		equal(t, "codes after the game", len(valuesUnder(t, b.Store, "code/")), 0)
	})
}

func TestAnInvitationWithOneCodeKeepsItFromSpectators(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		const game, code = "aaaaabbbbbcccccddddd", "314159"
		host, fan, guest := s.TV(), s.TV(), s.TV()
		draft := stage.Draft{Setup: &stored.Setup{Mode: online}, White: &stored.Occupant{Device: player.DeviceID(host.Token())}}
		equal(t, "the game", s.Node.Rooms.Create(t.Context(), game, table.Opening(draft, make([]byte, 32), code, time.Now())), nil)
		equal(t, "its code", s.Store.Swap(t.Context(), "code/"+code, nil, []byte(game), 0), nil)

		host.Watch(game)
		equal(t, "the invitation", host.Screen().GetInvitation().GetCode(), code)
		host.Press(back)
		equal(t, "the host can share it with spectators", host.Shows("menu.share"), false)
		fan.Watch(game)
		equal(t, "a spectator was sent it", wasSent(fan, code), false)
		equal(t, "join", guest.Join(code), accepted)
		equal(t, "once the seats are taken", sharedBy(fan).GetCode(), code)
	})
}

// distant is a store whose writes take a moment, so that their callers overlap.
type distant struct{ store.Store }

func (d distant) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	if strings.HasPrefix(key, "code/") {
		time.Sleep(time.Millisecond)
	}
	return d.Store.Swap(ctx, key, old, next, keep)
}

func TestARematchHasOneCodeHoweverManyWatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := distant{&storetest.Memory{}}, &storetest.Bus{}
		nodes := []*server{servertest.StartInCluster(t, shared, bus, node.Limits{}), servertest.StartInCluster(t, shared, bus, node.Limits{})}
		white, black := friendsOn(t, nodes[0], nodes[1], &pb.Create{Dfen: threePawns})
		first := white.Table().GetGame()
		var fan *tv
		for i := range 20 {
			fan = nodes[i%2].TV()
			fan.Watch(first)
		}
		resign(white)
		wait(okGuard)
		white.Choose("result.rematch")
		wait(okGuard)
		black.Choose("offer.accept")
		wait(2 * time.Second)

		equal(t, "the spectators are in a new game", fan.Table().GetGame() != first, true)
		equal(t, "codes", len(valuesUnder(t, shared, "code/")), 1)
		equal(t, "watching by it", nodes[0].TV().Watch(fan.Table().GetCode()), accepted)
	})
}

func TestAQuickMatchOnAFullServerLeavesNoCode(t *testing.T) {
	servertest.RunLimited(t, node.Limits{Rooms: 1}, func(t *testing.T, s *server) {
		s.TV().Choose("home.hot_seat")
		a, b := s.TV(), s.TV()
		a.Press(ok, ok)
		b.Press(ok, ok)
		wait(5 * time.Second)
		a.Expect("seeking", "refusal.server_full")
		a.Press(back)
		b.Press(back)
		equal(t, "codes", len(valuesUnder(t, s.Store, "code/")), 1)
	})
}

func TestOnlyWrongCodesCountAsGuesses(t *testing.T) {
	servertest.RunLimited(t, node.Limits{GuessesPerMinute: 2}, func(t *testing.T, s *server) {
		var code string
		for range 15 {
			white, _ := friends(t, s, &pb.Create{})
			code = white.Table().GetCode()
			equal(t, "watch", s.TV().Watch(code), accepted)
		}
		guesser := s.TV()
		guesser.Create(&pb.Create{Mode: hotSeat})
		wrong := guesser.Table().GetCode()
		resign(guesser) // which frees it
		guesser.Press(back)
		equal(t, "a wrong code to join", guesser.Join(wrong), noGame)
		equal(t, "a wrong code to watch", guesser.Watch(wrong), noGame)
		equal(t, "a third guess, though it is right", guesser.Watch(code), pb.Reason_REASON_TOO_FAST)
		guesser.Expect("home", "refusal.guesses")
		wait(30 * time.Second)
		equal(t, "after a wait", guesser.Watch(code), accepted)
	})
}
