package node_test

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

func openAccount(device *tv, rows ...string) {
	backHome(device)
	device.Choose("home.more", "more.account")
	device.Choose(rows...)
}

// spell types on the keyboard screen with the arrows and OK.
func spell(t *testing.T, device *tv, name string) {
	t.Helper()
	for _, character := range name {
		if character == ' ' {
			device.Choose("keyboard.space")
			continue
		}
		rows := device.Screen().GetRows()
		at := slices.IndexFunc(rows[:9], func(r *pb.Row) bool {
			return strings.ContainsRune(strings.ToLower(r.GetLabel().GetText()+r.GetValue().GetText()), unicode.ToLower(character))
		})
		device.Choose(rows[at].GetLabel().GetId())
		equal(t, "a full grid", len(device.Screen().GetRows())%3 == 0 && len(device.Screen().GetRows()) <= 12, true)
		device.Choose("keyboard.key." + string(character))
	}
}

// addPlayer leaves the device on the new player's home screen.
func addPlayer(t *testing.T, device *tv, name string) {
	t.Helper()
	openAccount(device, "account.add", "add_player.new", "name.type")
	spell(t, device, name)
	device.Choose("keyboard.done")
	comeBack(t, device)
	device.Expect("home", "Playing as "+name)
}

// chooseSaying presses OK on the first row whose label or detail contains some words.
func chooseSaying(t *testing.T, device *tv, words string) {
	t.Helper()
	for range 10 {
		if row := device.Screen().GetRows()[device.Screen().GetFocusedRow()]; strings.Contains(row.GetLabel().GetText()+row.GetDetail().GetText(), words) {
			device.Press(ok)
			return
		}
		device.Press(down)
	}
	t.Fatalf("no row says %q on %v", words, device.Screen())
}

func switchTo(t *testing.T, device *tv, name string) {
	t.Helper()
	backHome(device)
	device.Choose("home.more", "home.switch")
	chooseSaying(t, device, name)
	comeBack(t, device)
	device.Expect("home", "Playing as "+name)
}

func TestANameIsTypedWithTheRemote(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Choose("home.more", "more.name", "name.type")
		spell(t, device, "Admin")
		device.Choose("keyboard.done")
		device.Expect("keyboard", "Admin_")
		equal(t, "a refusal", strings.HasPrefix(device.Screen().GetNotice().GetId(), "refusal."), true)

		device.Press(back, back, back, back)
		device.Expect("keyboard", "A_")
		spell(t, device, "nn O'Hara")
		s.Restart()
		spell(t, device, "-McCoy 7xxxxxx")
		spell(t, device, "y")
		device.Expect("keyboard", "keyboard.full")
		device.Choose("keyboard.done")
		device.Expect("name", "You are Ann O'Hara-McCoy 7xxxxxx.")
	})
}

func TestPlayersOnOneTVKeepTheirOwnSettingsAndGames(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := called(t, s, "Ann")
		ann := device.Player()
		ratedWin(t, device, s.TV())
		openAccount(device, "account.picture", "picture.of.robot")
		equal(t, "a row to switch", switchOn(s, device).Row("home.switch"), nil)

		device = switchOn(s, device)
		addPlayer(t, device, "Bob")
		equal(t, "Bob is Ann, or looks like her", device.Player() == ann || device.Screen().GetPicture() == "robot", false)
		device.Choose("home.more", "more.history")
		device.Expect("history", "history.none")
		device.Configure(&pb.Configure{AutoRoll: new(true)})

		switchTo(t, device, "Ann")
		equal(t, "the player", device.Player(), ann)
		equal(t, "her picture", device.Screen().GetPicture(), "robot")
		device.Choose("home.more", "more.settings")
		equal(t, "her setting", device.Row("setting.auto_roll").GetValue().GetId(), "value.off")
		device.Press(back)
		device.Choose("more.history")
		device.Expect("history", "history.won")
	})
}

func TestWhoIsPlayingIsAskedOnlyAtAFreshStart(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := called(t, s, "Ann")
		addPlayer(t, device, "Bob")
		s.Restart()
		device.Expect("home")

		device = switchOn(s, device)
		device.Expect("who", "Ann", "Bob")
		device.Press(ok)
		device.Expect("home", "Playing as Bob")

		script := switchOn(s, device)
		equal(t, "a request", script.Create(&pb.Create{Mode: online}), accepted)
		s.TV().Join(script.Table().GetCode())
		switchOn(s, device).Expect("board")
	})
}

func TestATVTakesSixPlayersWithTheLongestNames(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device, pictures := s.TV(), map[string]bool{}
		for i := range 6 {
			if i > 0 {
				addPlayer(t, device, "Cy")
			}
			equal(t, "naming", device.Configure(&pb.Configure{Name: new(strings.Repeat("𠮷", 24))}), accepted)
			pictures[device.Screen().GetPicture()] = true
		}
		equal(t, "different pictures", len(pictures), 6)
		openAccount(device, "account.add")
		device.Expect("add_player", "refusal.house_full")
		elsewhere := s.TV()
		equal(t, "a seventh by a link", askFor(device, showLinkCode(elsewhere)), pb.Reason_REASON_ROOM_FULL)
		equal(t, "players", len(switchOn(s, device).Screen().GetRows()), 6)
	})
}

func TestNewPlayersCountAgainstTheirAddress(t *testing.T) {
	servertest.RunLimited(t, node.Limits{DevicesPerHour: 2}, func(t *testing.T, s *server) {
		device := s.TV()
		addPlayer(t, device, "Bob")
		openAccount(device, "account.add", "add_player.new")
		device.Focus("name.suggestion")
		equal(t, "a third", device.Try(ok), tooOften)
	})
}

func TestAnInputOfTheLastPlayerIsNeverAppliedForTheNext(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := called(t, s, "Ann")
		openAccount(device, "account.add", "add_player.new")
		device.Focus("name.suggestion")
		device.Mute()
		device.Try(ok)
		s.Restart()
		device.Resume()
		device.Choose("home.more", "home.switch")
		equal(t, "two players, and a row to add one", len(device.Screen().GetRows()), 3)

		backHome(device)
		device.Choose("home.more", "more.forget")
		device.Focus("confirm.yes")
		device.Mute()
		device.Try(ok)
		wait(time.Second)
		device.Resume()
		device.Expect("home", "Playing as Ann")
		equal(t, "a row to switch", device.Row("home.switch"), nil)
	})
}

func TestTwoOnOneRemoteBothGetTheGame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := called(t, s, "Ann")
		anns := device.Screen().GetPicture()
		addPlayer(t, device, "Bob")
		device.Choose("home.hot_seat", "partner.player")
		s.Restart()
		white, black := device.Table().GetWhite(), device.Table().GetBlack()
		equal(t, "the seats", white.GetName()+" "+black.GetName()+" "+black.GetPicture(), "Bob Ann "+anns)
		device.Press(ok)
		resign(device)
		wait(time.Second)
		device.Expect("result", "Ann")
		device.Choose("result.rematch")
		equal(t, "White in the rematch", device.Table().GetWhite().GetName(), "Ann")

		device = switchOn(s, device)
		device.Press(ok)
		device.Choose("home.more", "more.history")
		device.Expect("history", "Lost to Ann")
		switchTo(t, device, "Ann")
		device.Choose("home.more", "more.history")
		device.Expect("history", "Beat Bob")
		equal(t, "her games", len(device.Screen().GetRows()), 1)

		backHome(device)
		device.Choose("home.hot_seat", "partner.guest")
		equal(t, "a guest's seat", device.Table().GetBlack().GetName(), "Black")
	})
}

func TestAPhoneNeitherOpensNorSeesAPrivateScreen(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		screen := a.TV()
		addPlayer(t, screen, "Bob")
		openPairing(screen)
		phone := b.Connect(scan(t, screen))
		for _, path := range [][]string{
			{"home.more", "home.switch"},
			{"home.more", "more.forget"},
			{"home.more", "more.account", "account.add"},
			{"home.more", "more.account", "account.link"},
			{"home.more", "more.account", "account.devices"},
			{"home.more", "more.account", "account.recovery"},
		} {
			backHome(screen)
			phone.Choose(path[:len(path)-1]...)
			phone.Focus(path[len(path)-1])
			before := screen.Screen().GetName()
			equal(t, path[len(path)-1], phone.Try(ok), pb.Reason_REASON_ILLEGAL)
			screen.Expect(before, "refusal.own_remote")

			screen.Press(ok)
			phone.Expect("private")
			equal(t, "its bookmark", len(phone.View().GetBookmark()), 0)
			equal(t, "a key", phone.Try(down), pb.Reason_REASON_ILLEGAL)
			phone.Press(back)
			screen.Expect(before)
		}
		equal(t, "a link request", askFor(phone, showLinkCode(a.TV())), pb.Reason_REASON_ILLEGAL)
		for _, code := range []string{showLinkCode(screen), makeRecoveryCode(screen)} {
			equal(t, "the TV was sent "+code, wasSent(screen, code[:5]+" "+code[5:10]), true)
			equal(t, "the phone was sent "+code, wasSent(phone, code[:5]), false)
		}
		equal(t, "playing", phone.Create(&pb.Create{Mode: againstBot}), accepted)
	})
}

func TestABanLeavesTheTVToItsOtherPlayers(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := called(t, s, "Ann")
		addPlayer(t, device, "Bob")
		_, err := player.NewBook(s.Store, nil).Update(t.Context(), device.Player(), func(p *stored.Profile) {
			p.Ban = &stored.Ban{UntilUnixMs: time.Now().Add(time.Hour).UnixMilli()}
		})
		equal(t, "banning", err, nil)
		device = switchOn(s, device)
		device.Choose("who.player")
		device.Expect("banned")
		wait(okGuard)
		device.Choose("home.switch")
		chooseSaying(t, device, "Ann")
		comeBack(t, device)
		device.Expect("home", "Playing as Ann")
	})
}
