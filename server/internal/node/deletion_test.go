package node_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

const deletedName = "Deleted player"

func deleteData(device *tv) { device.Choose("home.more", "more.forget", "confirm.yes") }

func recordText(t *testing.T, s *server, game string) string {
	t.Helper()
	record, err := archive.Load(t.Context(), s.Store, nil, game)
	fine(t, err)
	text, _ := json.Marshal(record)
	return string(text)
}

// holding returns the names of the rooms and values that hold a text.
func holding(t *testing.T, s *server, text string) (names []string) {
	fine(t, s.Store.Dump(t.Context(), func(item store.Item) error {
		if bytes.Contains(slices.Concat(append(item.Log, item.Value)...), []byte(text)) {
			names = append(names, item.Name)
		}
		return nil
	}))
	return names
}

func seatNames(viewer *tv) string {
	return viewer.Table().GetWhite().GetName() + ", " + viewer.Table().GetBlack().GetName()
}

// dying is a store that takes only so many more values and appends, once it is armed.
type dying struct {
	store.Store
	armed atomic.Bool
	left  atomic.Int32
}

func (d *dying) dead() bool { return d.armed.Load() && d.left.Add(-1) < 0 }

func (d *dying) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	if d.dead() {
		return storetest.ErrDown
	}
	return d.Store.Swap(ctx, key, old, next, keep)
}

func (d *dying) Append(ctx context.Context, room string, lease store.Lease, position int, entries [][]byte, keep time.Duration) error {
	if d.dead() {
		return storetest.ErrDown
	}
	return d.Store.Append(ctx, room, lease, position, entries, keep)
}

// killAtEachWrite runs a test again and again. Each time, its server is killed
// one write later in the work that it gives to throughAKill, and starts again.
func killAtEachWrite(t *testing.T, test func(t *testing.T, s *server, throughAKill func(work func()))) {
	for writes, cutShort := int32(0), true; cutShort && !t.Failed(); writes++ {
		t.Run(fmt.Sprint("after ", writes), func(t *testing.T) {
			cryptotest.SetGlobalRandom(t, 1)
			synctest.Test(t, func(t *testing.T) {
				shared := &dying{Store: &storetest.Memory{}}
				s := servertest.Start(t, shared, node.Limits{})
				test(t, s, func(work func()) {
					shared.left.Store(writes)
					shared.armed.Store(true)
					work()
					wait(200 * time.Millisecond)
					s.Crash()
					cutShort = shared.left.Load() < 0
					shared.armed.Store(false)
					s.Restart()
					wait(5 * time.Second)
				})
			})
		})
	}
}

func TestDeletionLeavesANameOnlyInTheLogOfASharedGameThroughAnyKill(t *testing.T) {
	killAtEachWrite(t, func(t *testing.T, s *server, throughAKill func(func())) {
		leaver, rival := guestWithAWin(t, s)
		id, unfinished := player.DeviceID(leaver.Token()), leaver.Table().GetGame()
		profile, err := player.NewBook(s.Store, nil).Get(t.Context(), id)
		fine(t, err)
		shared := profile.GetHistory()[0].GetGame()
		equal(t, "review", askToReview(leaver, shared), accepted)
		review := leaver.Table().GetGame()
		leaver = switchOn(s, leaver)
		leaver.Choose("home.more", "more.forget")
		leaver.Focus("confirm.yes")
		throughAKill(func() { leaver.Try(ok) })
		if _, err := player.NewBook(s.Store, nil).Get(t.Context(), id); err == nil {
			equal(t, "with the profile still there, the input", leaver.LastRefusal(), pb.Reason_REASON_PAUSED)
			leaver.Press(ok)
			wait(time.Second)
		}

		equal(t, "what holds the name", strings.Join(holding(t, s, "Leaver"), " "), shared)
		equal(t, "what holds the id", strings.Join(holding(t, s, id), " "), shared)
		equal(t, "imports", len(valuesUnder(t, s.Store, "import/")), 0)
		equal(t, "the record names them", strings.Contains(recordText(t, s, shared), "Leaver"), false)
		for _, gone := range []string{unfinished, review} {
			equal(t, "watching", rival.Watch(gone), pb.Reason_REASON_NO_SUCH_GAME)
		}
	})
}

func TestDeletionEndsAGameAndTakesTheNameOffEveryOpenBoard(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		leaver, rival := a.TV(), b.TV()
		leaver.Configure(&pb.Configure{Name: new("Leaver")})
		playQuietly(quickMatch(t, leaver, rival))
		finished := rival.Table().GetGame()
		resign(rival)
		fan, pupil := b.TV(), c.TV()
		fan.Watch(finished)
		askToReview(pupil, finished)
		leaver.Press(back)
		rival.Press(back)
		rival.Create(&pb.Create{Mode: online, Listed: true})
		leaver.Join(rival.Table().GetCode())
		playQuietly(rival, leaver)
		viewers := []*tv{rival, fan, pupil}
		for _, viewer := range viewers {
			equal(t, "named before", strings.Contains(seatNames(viewer), "Leaver"), true)
		}

		fine(t, a.Node.Accounts.Departures.Delete(t.Context(), player.DeviceID(leaver.Token())))
		wait(2 * time.Second)
		comeBack(t, append(viewers, leaver)...)
		for _, viewer := range viewers {
			equal(t, "in "+seatNames(viewer)+", the name has gone", strings.Contains(seatNames(viewer), deletedName), true)
		}
		equal(t, "the ending", rival.Table().GetResult().GetEnding(), pb.Ending_ENDING_RESIGNED)
		equal(t, "the winner", rival.Table().GetResult().GetWinner(), rival.View().GetSeats()[0])
		equal(t, "a profile holds the name", slices.ContainsFunc(holding(t, a, "Leaver"), func(name string) bool { return strings.Contains(name, "/") }), false)
		browser := c.TV()
		browser.Choose("home.watch")
		equal(t, "it is live", browser.Shows("Leaver"), false)
	})
}

func TestAGameThatLeftTheDeletedPlayersHistoryLosesTheNameToo(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		leaver, rival := s.TV(), s.TV()
		leaver.Configure(&pb.Configure{Name: new("Leaver")})
		ratedWin(t, leaver, rival)
		leaver.Create(&pb.Create{Mode: hotSeat})
		solitary := leaver.Table().GetGame()
		leaver.Press(ok)
		resign(leaver)
		_, err := player.NewBook(s.Store, nil).Update(t.Context(), player.DeviceID(leaver.Token()), func(p *stored.Profile) { p.History = nil })
		fine(t, err)
		deleteData(switchOn(s, leaver))
		wait(time.Second)

		rival = switchOn(s, rival)
		rival.Choose("home.more", "more.history")
		rival.Expect("history", deletedName)
		equal(t, "it was shown", wasSent(rival, "Leaver"), false)
		equal(t, "the stored history", slices.Contains(holding(t, s, "Leaver"), "profile/"+player.DeviceID(rival.Token())), false)
		equal(t, "watching", rival.Watch(solitary), pb.Reason_REASON_NO_SUCH_GAME)
		_, err = archive.Load(t.Context(), s.Store, nil, solitary)
		equal(t, "its record", err, archive.ErrNotFound)
	})
}

func TestDeletingOneOfASharedTVsPlayersLeavesTheOtherTheirGame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := called(t, s, "Leaver")
		addPlayer(t, device, "Bob")
		device.Choose("home.hot_seat", "partner.player")
		resign(device)
		wait(okGuard)
		device.Choose("result.rematch")
		equal(t, "the seats", seatNames(device), "Leaver, Bob")
		device = switchOn(s, device)
		chooseSaying(t, device, "Leaver")
		comeBack(t, device)
		deleteData(device)
		wait(time.Second)
		comeBack(t, device)
		device.Expect("home", "Playing as Bob")

		device.Choose("home.resume")
		equal(t, "the seats", seatNames(device), deletedName+", Bob")
		resign(device)
		wait(okGuard)
		device.Press(back)
		device.Choose("home.more", "more.history")
		device.Expect("history", "Beat "+deletedName, "Lost to "+deletedName)
	})
}

func TestDeletionWithdrawsAnInvitation(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		leaver, rival := s.TV(), s.TV()
		leaver.Configure(&pb.Configure{Name: new("Leaver")})
		ratedWin(t, leaver, rival)
		leaver.Choose("home.friend", "friend.recent", "recent.opponent", "new_game.start")
		rival.Expect("home", "Leaver")
		fine(t, s.Node.Accounts.Departures.Delete(t.Context(), player.DeviceID(leaver.Token())))
		wait(time.Second)
		equal(t, "the invitation", switchOn(s, rival).Shows("Leaver"), false)
	})
}

func TestADownloadLinkIsRenewedEndsWithItsScreenAndIsKeptFromPhones(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		openPairing(device)
		phone := s.Connect(scan(t, device))
		device.Press(back)
		device.Choose("more.account", "account.download")
		shown := func() string {
			return strings.TrimPrefix(device.Screen().GetInvitation().GetUrl(), servertest.BaseURL+"/data/")
		}
		works := func(secret string) bool {
			_, err := s.Node.Accounts.Exports.Owner(t.Context(), secret)
			return !errors.Is(err, store.ErrNotFound)
		}
		first := shown()
		equal(t, "at first", works(first), true)
		equal(t, "the phone or the store has it", wasSent(phone, first) || len(valuesUnder(t, s.Store, "download/"+first)) > 0, false)
		wait(account.LinkLife + time.Second)
		equal(t, "after its life", works(first), false)
		equal(t, "the one that is showing", works(shown()), true)
		device.Press(back)
		equal(t, "links left", len(valuesUnder(t, s.Store, "download/")), 0)
		equal(t, "the phone opens it", phone.Try(ok), pb.Reason_REASON_ILLEGAL)
	})
}
