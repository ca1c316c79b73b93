package session_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// counting counts the calls that sessions could make.
type counting struct {
	storetest.Memory
	calls atomic.Int64
}

func (c *counting) Get(ctx context.Context, key string) ([]byte, error) {
	c.calls.Add(1)
	return c.Memory.Get(ctx, key)
}

func (c *counting) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	c.calls.Add(1)
	return c.Memory.Swap(ctx, key, old, next, keep)
}

func (c *counting) Top(ctx context.Context, index string, offset, count int) ([]store.Ranked, error) {
	c.calls.Add(1)
	return c.Memory.Top(ctx, index, offset, count)
}

func (c *counting) Holder(ctx context.Context, room string) (store.Lease, error) {
	c.calls.Add(1)
	return c.Memory.Holder(ctx, room)
}

func (c *counting) Rank(ctx context.Context, index, member string, score float64, limit int) error {
	c.calls.Add(1)
	return c.Memory.Rank(ctx, index, member, score, limit)
}

func inCluster(t *testing.T, test func(t *testing.T, shared *counting, a, b *servertest.Server)) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := &counting{}, &storetest.Bus{}
		a, b := servertest.StartInCluster(t, shared, bus, node.Limits{}), servertest.StartInCluster(t, shared, bus, node.Limits{})
		servertest.Wait(time.Second)
		test(t, shared, a, b)
	})
}

func TestIdlePlayersCauseNoStoreTraffic(t *testing.T) {
	inCluster(t, func(t *testing.T, shared *counting, a, b *servertest.Server) {
		callsInAMinute := func() int64 {
			servertest.Wait(2 * time.Second)
			before := shared.calls.Load()
			servertest.Wait(time.Minute)
			return shared.calls.Load() - before
		}
		empty := callsInAMinute()
		for _, path := range [][]string{
			{}, {"home.quick", "quick.5+3"}, {"home.watch"}, {"home.watch", "watch.tv"}, {"home.explore", "more.leaders"}, {"home.more", "more.history"},
		} {
			a.TV().Choose(path...)
		}
		ann, bob := a.TV(), b.TV()
		for _, tv := range []*servertest.TV{ann, bob} {
			tv.Choose("home.friend", "friend.friends", "friends.add")
		}
		bob.Choose("add_friend.enter")
		bob.Type(ann.Screen().GetTitle().GetArgs()[0])
		ann.Choose("friends.name", "person.accept")
		bob.Expect("friends", "friends.online")
		seeker := b.TV()
		seeker.Choose("home.quick", "quick.3+2")
		servertest.Wait(30 * time.Second) // the two seekers are proposed to each other, and let that run out
		if got := callsInAMinute(); got != empty {
			t.Errorf("%d calls in a minute, against %d with nobody there", got, empty)
		}
		seeker.Expect("seeking", "Rated 3+2 · waiting for 1:32")
	})
}

func TestASeekerIsToldAtOnceOnAnotherNode(t *testing.T) {
	inCluster(t, func(t *testing.T, _ *counting, a, b *servertest.Server) {
		ann, bob := a.TV(), b.TV()
		ann.Choose("home.quick", "quick.5+3")
		servertest.Wait(time.Hour)
		bob.Choose("home.quick", "quick.5+3")
		if game := ann.Table().GetGame(); game == "" || game != bob.Table().GetGame() {
			t.Errorf("they are on %s and %s", ann.Screen().GetName(), bob.Screen().GetName())
		}
	})
}

func TestASeekerOfADeadNodeIsNotPaired(t *testing.T) {
	inCluster(t, func(_ *testing.T, _ *counting, a, b *servertest.Server) {
		a.TV().Choose("home.quick", "quick.5+3")
		a.Crash()
		servertest.Wait(3 * time.Second)
		bob := b.TV()
		bob.Choose("home.quick", "quick.5+3")
		servertest.Wait(time.Minute)
		bob.Expect("seeking")
	})
}

// share makes a device's player that of another too.
func share(t *testing.T, s store.Store, from, to *servertest.TV) {
	first, second := player.DeviceID(from.Token()), player.DeviceID(to.Token())
	book := player.NewBook(s, nil)
	_, err := book.Update(t.Context(), first, func(p *stored.Profile) { p.Devices = []string{first, second} })
	if err == nil {
		_, err = player.NewDevices(book).Update(t.Context(), second, func(d *stored.Device) { d.Players = []string{first} })
	}
	if err != nil {
		t.Fatal(err)
	}
	to.Drop()
	to.Resume()
}

func TestASeatBelongsToThePlayerAndNotTheDevice(t *testing.T) {
	inCluster(t, func(t *testing.T, shared *counting, a, b *servertest.Server) {
		lounge, kitchen, rival := a.TV(), b.TV(), a.TV()
		lounge.Create(&pb.Create{Mode: pb.Mode_MODE_ONLINE, Dfen: "4k3/8/8/8/8/8/8/K3R3 w - - 0 1 RRR"})
		rival.Join(lounge.Table().GetCode())
		share(t, shared, lounge, kitchen)
		if seats := kitchen.View().GetSeats(); !slices.Equal(seats, []pb.Side{pb.Side_SIDE_WHITE}) {
			t.Fatalf("the second device holds %v", seats)
		}
		kitchen.Move("e1e8")
		servertest.Wait(time.Second)
		for _, tv := range []*servertest.TV{lounge, kitchen} {
			tv.Expect("result", "You win!")
			tv.Choose("result.home", "home.more", "more.history")
			if tv.Row("history.won") == nil {
				t.Errorf("the history is {%v}", tv.Screen())
			}
		}
	})
}

func TestAPhoneFindsADeviceWhoseWhereaboutsAreLost(t *testing.T) {
	inCluster(t, func(t *testing.T, shared *counting, a, b *servertest.Server) {
		tv := a.TV()
		tv.Choose("home.more", "more.settings", "setting.phone")
		_, secret, _ := strings.Cut(tv.Screen().GetInvitation().GetUrl(), "?pair=")
		if err := store.Update(t.Context(), shared, "where/"+player.DeviceID(tv.Token()), 0, func([]byte) ([]byte, error) { return nil, nil }); err != nil {
			t.Fatal(err)
		}
		b.Connect(&pb.Hello{Pairing: secret}).Expect("settings", "Your phone is now a remote")
	})
}

// losingAReply stores the next change to a device's record, and says that it failed.
type losingAReply struct {
	storetest.Memory
	armed atomic.Bool
}

func (l *losingAReply) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	err := l.Memory.Swap(ctx, key, old, next, keep)
	if strings.HasPrefix(key, "device/") && l.armed.Swap(false) {
		return storetest.ErrReplyLost
	}
	return err
}

func TestAnOfferThatAFailedPairingUsedUpIsReplaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := &losingAReply{}
		s := servertest.Start(t, shared, node.Limits{})
		tv := s.TV()
		tv.Choose("home.more", "more.settings", "setting.phone")
		scan := func() {
			_, secret, _ := strings.Cut(tv.Screen().GetInvitation().GetUrl(), "?pair=")
			s.Connect(&pb.Hello{Pairing: secret})
		}
		shared.armed.Store(true)
		scan()
		tv.Expect("phone")
		scan()
		tv.Expect("settings", "notice.paired")
	})
}
