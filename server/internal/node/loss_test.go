package node_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// lose deletes the stored values whose keys have a prefix.
func lose(t *testing.T, s *server, prefix string) {
	t.Helper()
	items := valuesUnder(t, s.Store, prefix)
	equal(t, "there is something under "+prefix, len(items) > 0, true)
	for _, item := range items {
		equal(t, "losing "+item.Name, s.Store.Swap(t.Context(), item.Name, item.Value, nil, 0), nil)
	}
}

// loseInAFailover is lose where the nodes notice, as their own keys go too.
func loseInAFailover(t *testing.T, s *server, prefix string) {
	t.Helper()
	lose(t, s, prefix)
	lose(t, s, "node/")
	wait(2 * time.Second)
}

func loseProfile(t *testing.T, s *server, device *tv) {
	t.Helper()
	lose(t, s, "profile/"+player.DeviceID(device.Token()))
}

// comeBack reconnects devices that the server has asked to.
func comeBack(t *testing.T, devices ...*tv) {
	t.Helper()
	for _, device := range devices {
		equal(t, "close code", device.CloseCode(), restarting)
		device.Resume()
	}
}

func TestEveryoneIsToldWhenTheStoreIsEmptiedAndPlaysOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared, bus := &storetest.Memory{}, &storetest.Bus{}
		a, b := servertest.StartInCluster(t, shared, bus, node.Limits{}), servertest.StartInCluster(t, shared, bus, node.Limits{})
		white, black := friendsOn(t, a, b, &pb.Create{Dfen: threePawns})
		idle, seeker := a.TV(), b.TV()
		seeker.Press(ok, ok)
		shared.Flush()
		wait(2 * time.Second)

		comeBack(t, white, black, idle, seeker)
		white.Expect("home", "notice.game_and_data_gone")
		black.Expect("home", "notice.game_and_data_gone")
		idle.Expect("home", "notice.data_gone")
		idle.Press(ok, ok)
		wait(time.Second)
		seeker.Expect("board")
		equal(t, "create", white.Create(&pb.Create{Mode: online}), accepted)
		equal(t, "join", black.Join(white.Table().GetCode()), accepted)
	})
}

func TestAnInputThatFindsItsProfileGoneAppliesToTheNewOne(t *testing.T) {
	for name, c := range map[string]struct {
		do            func(device *tv, code string)
		screen, shows string
	}{
		"create":      {func(d *tv, _ string) { d.Choose("home.bot", "bot.easy") }, "board", "status.your_roll"},
		"join":        {func(d *tv, code string) { d.Join(code) }, "board", "status.roll"},
		"rename":      {func(d *tv, _ string) { d.Configure(&pb.Configure{Name: new("Ada")}) }, "home", "Ada"},
		"quick match": {func(d *tv, _ string) { d.Press(ok, ok) }, "seeking", ""},
		"pairing":     {func(d *tv, _ string) { openPairing(d) }, "phone", ""},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(t *testing.T, s *server) {
				host, device := s.TV(), s.TV()
				host.Create(&pb.Create{Mode: online})
				loseProfile(t, s, device)
				c.do(device, host.Table().GetCode())
				host.Expect("board", "status.waiting")
				equal(t, "rooms", len(s.Node.Rooms.Scenes()), 1)
				equal(t, "queues", len(valuesUnder(t, s.Store, "queue/")), 0)

				comeBack(t, device)
				equal(t, "the input", device.LastRefusal(), accepted)
				device.Expect(c.screen, c.shows)
			})
		})
	}
}

// unwritable is a store whose profiles can be made read-only.
type unwritable struct {
	store.Store
	refusing atomic.Bool
}

func (u *unwritable) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) error {
	if u.refusing.Load() && strings.HasPrefix(key, "profile/") {
		return storetest.ErrDown
	}
	return u.Store.Swap(ctx, key, old, next, keep)
}

func TestAJoinThatTookTheSeatIsNeverRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := &unwritable{Store: &storetest.Memory{}}
		s := servertest.Start(t, shared, node.Limits{})
		host, guest := s.TV(), s.TV()
		host.Create(&pb.Create{Mode: online})
		shared.refusing.Store(true)
		equal(t, "join", guest.Join(host.Table().GetCode()), accepted)
		shared.refusing.Store(false)
		comeBack(t, guest)
		equal(t, "seats", len(guest.View().GetSeats()), 1)
	})
}

func TestPlayersAreToldOfAGameThatTheStoreLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := &storetest.Memory{}
		s := servertest.Start(t, shared, node.Limits{})
		player := s.TV()
		token, rewind := player.Token(), shared.Checkpoint()
		player.Choose("home.hot_seat")
		rewind()
		player.Try(ok)
		wait(time.Second)
		comeBack(t, player)
		player.Expect("home", "refusal.game_gone")
		equal(t, "token", player.Token(), token)
	})
}

func TestADeletedProfileIsNotBroughtBackByASessionThatStillHoldsIt(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Configure(&pb.Configure{Name: new("Leaver")})
		id := player.DeviceID(device.Token())
		equal(t, "deleting", player.NewBook(s.Store, nil).Forget(t.Context(), id), nil)
		device.Configure(&pb.Configure{AutoRoll: new(true)})
		comeBack(t, device)
		equal(t, "the name is back", device.Shows("Leaver"), false)
		equal(t, "profiles with its id", len(valuesUnder(t, s.Store, "profile/"+id)), 0)
	})
}

func TestADeviceThatDeletesItsDataIsNotToldOfALoss(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		leaver := s.TV()
		leaver.Choose("home.more", "more.forget", "confirm.yes")
		comeBack(t, leaver)
		leaver.Expect("home")
		equal(t, "notice", leaver.Screen().GetNotice(), nil)
	})
}

func TestAPairingOnTheScreenOutlivesItsKeys(t *testing.T) {
	for _, prefix := range []string{"pairing/", "where/"} {
		runCluster(t, func(t *testing.T, a, b, _ *server) {
			screen := a.TV()
			openPairing(screen)
			loseInAFailover(t, a, prefix)
			b.Connect(scan(t, screen))
			screen.Expect("settings", "notice.paired")
		})
	}
}

func TestALostUploadCodeIsReplaced(t *testing.T) {
	runCluster(t, func(t *testing.T, s, _, _ *server) {
		screen := s.TV()
		screen.Choose("home.more", "more.trainer", "trainer.upload")
		loseInAFailover(t, s, "upload/")
		device, _ := s.Node.Lobby.Uploader(t.Context(), screen.Screen().GetInvitation().GetCode())
		equal(t, "where the code leads", device, player.DeviceID(screen.Token()))
	})
}

func TestALostTicketIsEnteredAgain(t *testing.T) {
	runCluster(t, func(t *testing.T, s, _, _ *server) {
		early := s.TV()
		early.Press(ok, ok)
		loseInAFailover(t, s, "seeks/")
		s.TV().Press(ok, ok)
		early.Expect("board")
	})
}

// One primary of a Cluster can lose its keys while the others keep theirs.
func TestCodesAndWhereaboutsThatAnOutageLostArePutBack(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		host := a.TV()
		host.Create(&pb.Create{Mode: online})
		watchCode := sharedBy(host).GetCode()
		for _, prefix := range []string{"code/", "where/", "node/"} {
			lose(t, a, prefix)
		}
		wait(2 * time.Second)
		equal(t, "a second tab", b.Connect(&pb.Hello{Token: host.Token(), OnlyIfFree: true}).CloseCode(), pb.CloseCode_CLOSE_CODE_TOKEN_IN_USE)
		equal(t, "joining by the code to watch", b.TV().Join(watchCode), pb.Reason_REASON_ROOM_FULL)
		equal(t, "join", b.TV().Join(host.Table().GetCode()), accepted)
	})
}

func TestAPairedPhoneFindsItsTVAfterItsWhereaboutsAreLost(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		screen := a.TV()
		openPairing(screen)
		phone := b.Connect(scan(t, screen))
		phone.Drop()
		lose(t, a, "where/")
		wait(10 * time.Second)
		phone.Resume()
		equal(t, "the phone is connected", phone.Connected(), true)
	})
}

// A session on a stalled node can go on seeking after its device has found a game through another.
func TestASeekerWhoHasAGameIsNotTakenIntoASecond(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		seeker, opponent := s.TV(), s.TV()
		seeker.Press(ok, ok)
		id := player.DeviceID(seeker.Token())
		first, err := s.Node.Lobby.Create(t.Context(), stage.Draft{
			Setup: &stored.Setup{Mode: online}, White: &stored.Occupant{Device: id}, Black: &stored.Occupant{Device: "another"},
		})
		equal(t, "the first game", err, nil)
		_, err = player.NewBook(s.Store, nil).Update(t.Context(), id, func(p *stored.Profile) { p.Game = first })
		equal(t, "entering it", err, nil)

		opponent.Press(ok, ok)
		wait(2 * time.Second)
		equal(t, "the seeker's game", seeker.Table().GetGame(), first)
		opponent.Expect("result", "verdict.aborted")
	})
}
