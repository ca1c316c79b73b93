package node_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestSettingsAreKeptForEachDevice(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		changed, other := s.TV(), s.TV()
		settings := []string{"setting.auto_play", "setting.auto_roll", "setting.turn_board", "setting.play_as"}
		values := func(device *tv) (all string) {
			device.Choose("home.more", "more.settings")
			for _, id := range settings {
				all += device.Row(id).GetValue().GetText() + " "
			}
			return all
		}
		changed.Choose("home.more", "more.settings")
		changed.Choose(settings...)
		s.Restart()
		equal(t, "changed", values(switchOn(s, changed)), "On On On Black ")
		equal(t, "defaults", values(other), "Off Off Off White ")
	})
}

func TestOptionsShapeTheNextGame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		host := s.TV()
		host.Choose("home.friend", "friend.create", "option.doubling", "setting.play_as")
		host.Focus("option.clock")
		host.Press(left)
		host.Choose("new_game.start")
		equal(t, "clock", clockOf(host.Table().GetBlack()), 10*time.Minute)
		equal(t, "cube", host.Table().GetCube().GetValue(), 1)
		equal(t, "side", host.View().GetSeats()[0], blackSide)
	})
}

func TestNames(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Choose("home.more", "more.name")
		first := device.Row("name.suggestion").GetLabel().GetText()
		device.Choose("name.more")
		chosen := device.Row("name.suggestion").GetLabel().GetText()
		equal(t, "other names", chosen != first, true)
		device.Choose("name.suggestion")
		device.Expect("name", "You are "+chosen)

		for _, bad := range []string{"", "\x1b[2J", strings.Repeat("a", 25)} {
			equal(t, "the name "+bad, device.Configure(&pb.Configure{Name: &bad}), pb.Reason_REASON_MALFORMED)
		}
		const name = "<b>Ёж %s 刺猬"
		equal(t, "any script", device.Configure(&pb.Configure{Name: new(name)}), accepted)
		device.Create(&pb.Create{Mode: online})
		guest := s.TV()
		guest.Join(device.Table().GetCode())
		guest.Expect("board", name+" to roll")
	})
}

func TestARatedGameReachesHistoryAndLeaderboard(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		winner, loser := established(t, s, s.TV()), established(t, s, s.TV())
		winner.Configure(&pb.Configure{Name: new("Winner")})
		playInFull(quickMatch(t, winner, loser))
		game := winner.Table().GetGame()
		resign(loser)
		winner.Expect("result", "1526 (+26)")
		loser.Expect("result", "1474 (-26)")

		loser.Press(back)
		wait(10 * time.Minute)
		loser.Choose("home.explore", "more.leaders")
		loser.Expect("leaders", "1. Winner", "1526", "leaders.you")
		loser.Press(back, back)
		loser.Choose("home.more", "more.history")
		loser.Expect("history", "Lost to Winner", "-26", "10 minutes ago")
		loser.Press(ok)
		equal(t, "the record's link", loser.Screen().GetInvitation().GetUrl(), servertest.BaseURL+"/games/"+game)
	})
}

func TestHistoryKeepsTheLatestGamesInPages(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		sofa := s.TV()
		for range 50 {
			sofa.Choose("home.hot_seat")
			resign(sofa)
			sofa.Press(back)
		}
		sofa.Choose("home.more", "more.history")
		sofa.Press(left)
		equal(t, "the last page", sofa.Screen().GetPage().GetNumber(), 7)
		equal(t, "its rows", len(sofa.Screen().GetRows()), 7)
	})
}

// fused is a store that takes only so many more writes.
type fused struct {
	storetest.Memory
	writesLeft atomic.Int64
}

func (f *fused) write(do func() error) error {
	if f.writesLeft.Add(-1) < 0 {
		return storetest.ErrDown
	}
	return do()
}

func (f *fused) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	return f.write(func() error { return f.Memory.Append(ctx, room, lease, position, entries, keep) })
}

func (f *fused) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	return f.write(func() error { return f.Memory.Swap(ctx, key, old, next, keep) })
}

func (f *fused) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	return f.write(func() error { return f.Memory.Rank(ctx, index, member, score, limit) })
}

func (f *fused) Unrank(ctx context.Context, index, member string) error {
	return f.write(func() error { return f.Memory.Unrank(ctx, index, member) })
}

func TestARatingChangesOnceWhereverTheServerCrashes(t *testing.T) {
	// The end, each profile and its rank, the code and its slot, the entry and its six indexes, the log.
	const writes = 15
	for crashAfter := 1; crashAfter <= writes; crashAfter++ {
		t.Run(fmt.Sprint(crashAfter), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				disk := &fused{}
				disk.writesLeft.Store(1 << 30)
				s := servertest.Start(t, disk, node.Limits{})
				winner, loser := established(t, s, s.TV()), established(t, s, s.TV())
				playInFull(quickMatch(t, winner, loser))
				game := winner.Table().GetGame()
				disk.writesLeft.Store(int64(crashAfter))
				resign(loser)
				equal(t, "it was settled before the crash", winner.Shows("result.rating"), crashAfter == writes)
				winner.SwitchOff()
				loser.SwitchOff()
				s.Crash()
				disk.writesLeft.Store(1 << 30)
				s.Restart()

				check := func() {
					device := switchOn(s, winner)
					if device.Table() != nil { // it was settled while the winner was away
						device.Press(back)
					}
					device.Choose("home.explore", "more.leaders")
					device.Expect("leaders", "Your rating: 1526", "1474")
				}
				check()
				if crashAfter != writes-1 {
					return
				}
				// Only the log does not know that the game is settled. Once the game has
				// left the winner's history, an old link loads it again.
				winner = switchOn(s, winner)
				for range 49 {
					wait(time.Second)
					winner.Create(&pb.Create{Mode: hotSeat})
					resign(winner)
				}
				s.TV().Watch(game)
				check()
			})
		})
	}
}

func TestARatedGameEndsEvenIfNobodyReturns(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := quickMatch(t, established(t, s, s.TV()), established(t, s, s.TV()))
		playInFull(white, black)
		white.SwitchOff()
		black.SwitchOff()
		s.Restart()
		wait(8 * time.Minute)
		equal(t, "rooms in memory", len(s.Node.Rooms.Scenes()), 0)
		black = switchOn(s, black)
		black.Expect("result", "You win!", "White ran out of time.", "1526")
		switchOn(s, black).Expect("home")
	})
}

func TestADeviceDeletesItsData(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		leaver, other := established(t, s, s.TV()), established(t, s, s.TV())
		leaver.Configure(&pb.Configure{Name: new("Leaver")})
		ratedWin(t, leaver, other)
		token := leaver.Token()
		leaver.Choose("home.more", "more.forget")
		leaver.Press(ok)
		leaver.Expect("more")
		leaver.Choose("more.forget", "confirm.yes")
		leaver.Resume()
		leaver.Expect("home")
		equal(t, "a new identity", leaver.Token() != token && !leaver.Shows("Leaver"), true)

		other.Choose("home.explore", "more.leaders")
		equal(t, "leaders", len(other.Screen().GetRows()), 1)
		other.Press(back, back)
		other.Choose("home.friend")
		equal(t, "recent opponents", other.Row("friend.recent"), nil)
		_, err := player.NewBook(s.Store, nil).Get(t.Context(), player.DeviceID(token))
		equal(t, "the profile is gone", errors.Is(err, store.ErrNotFound), true)
	})
}
