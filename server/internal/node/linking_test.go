package node_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

func codeInTitle(device *tv) string {
	return strings.ReplaceAll(device.Screen().GetTitle().GetArgs()[0], " ", "")
}

func showLinkCode(device *tv) string {
	openAccount(device, "account.link")
	return codeInTitle(device)
}

func askFor(device *tv, code string) pb.Reason {
	return device.Send(&pb.Input{Kind: &pb.Input_Link{Link: &pb.Link{Code: code}}})
}

func answerLink(holder *tv, row string) {
	wait(okGuard)
	holder.Expect("confirm_link")
	holder.Choose(row)
}

// linked gives the holder's player to another device, and leaves both at home.
func linked(t *testing.T, holder, other *tv) *tv {
	t.Helper()
	equal(t, "asking", askFor(other, showLinkCode(holder)), accepted)
	answerLink(holder, "confirm.yes")
	comeBack(t, other)
	equal(t, "the player", other.Player(), holder.Player())
	backHome(holder)
	return other
}

func makeRecoveryCode(device *tv) string {
	openAccount(device, "account.recovery", "recovery_code.make")
	if device.Screen().GetName() == "confirm" {
		device.Choose("confirm.yes")
	}
	return codeInTitle(device)
}

func recoverWith(device *tv, code string) pb.Reason {
	openAccount(device, "account.add", "add_player.recover")
	return device.Type(code)
}

func TestAPlayerIsAddedToAnotherDeviceThroughKills(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		holder, other := called(t, s, "Ann"), s.TV()
		placeholder, code := other.Player(), showLinkCode(holder)
		equal(t, "the link", holder.Screen().GetInvitation().GetUrl(), servertest.BaseURL+"/?link="+code)
		openAccount(other, "account.add", "add_player.link")
		other.Type(code[:7])
		s.Restart()
		equal(t, "the code", other.Type(code[7:]), accepted)
		s.Restart()
		other.Expect("await_link")
		equal(t, "the number to compare", codeInTitle(holder), codeInTitle(other))
		equal(t, "told the name too soon", wasSent(other, "Ann"), false)

		other.Drop()
		answerLink(holder, "confirm.yes")
		holder.Expect("account", "notice.linked")
		s.Restart()
		other.Resume()
		comeBack(t, other)
		other.Expect("home", "Playing as Ann")
		equal(t, "a row to switch", other.Row("home.switch"), nil)
		equal(t, "profiles of the unused first player", len(valuesUnder(t, s.Store, "profile/"+placeholder)), 0)
	})
}

func TestALinkKeepsAPlayerWhoHasDoneAnything(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		other := linked(t, called(t, s, "Ann"), called(t, s, "Bob"))
		switchOn(s, other).Expect("who", "Ann", "Bob")
	})
}

func TestALinkCodeGivesNothingUnconfirmed(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		holder, asker, late := a.TV(), b.TV(), c.TV()
		for name, end := range map[string]func(){
			"refused":    func() { answerLink(holder, "confirm.no") },
			"backed out": func() { holder.Press(back) },
			"unanswered": func() { wait(2 * time.Minute) },
		} {
			code := showLinkCode(holder)
			equal(t, name, askFor(asker, code), accepted)
			equal(t, "a second device", askFor(late, code), noGame)
			end()
			asker.Expect("await_link", "await_link.refused")
			equal(t, "the code again", askFor(asker, code), noGame)
		}

		code := showLinkCode(holder)
		askFor(asker, code)
		asker.Press(back)
		holder.Expect("link_offer")
		equal(t, "a code that was given up", askFor(late, code), noGame)

		code = showLinkCode(holder)
		holder.Press(back)
		showLinkCode(holder)
		equal(t, "a code whose screen has closed", askFor(late, code), noGame)

		code = codeInTitle(holder)
		wait(player.LinkLife)
		equal(t, "an old code", askFor(late, code), noGame)
		equal(t, "the one showing", askFor(late, codeInTitle(holder)), accepted)
		equal(t, "the same player", asker.Player() == holder.Player() || late.Player() == holder.Player(), false)
	})
}

func TestAPlayersIDGivesNoAccess(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		ann := called(t, s, "Ann")
		equal(t, "as a token", s.Connect(&pb.Hello{Token: ann.Player()}).Player() == ann.Player(), false)
		equal(t, "as a code", askFor(s.TV(), ann.Player()), noGame)
		forger := s.Connect(&pb.Hello{Token: s.TV().Token(), Resume: bookmarkAt(t, "await_link", ann.Player())})
		forger.Expect("await_link", "await_link.refused")
	})
}

func TestWrongCodesAreLimited(t *testing.T) {
	servertest.RunLimited(t, node.Limits{GuessesPerMinute: 2}, func(t *testing.T, s *server) {
		holder, guesser := s.TV(), s.TV()
		recovery, link := makeRecoveryCode(holder), showLinkCode(holder)
		equal(t, "a wrong link code", askFor(guesser, "0123456789"), noGame)
		equal(t, "a wrong recovery code", recoverWith(guesser, strings.Repeat("5", 20)), noGame)
		guesser.Expect("enter_recovery", "55555 55555 55555")
		equal(t, "a right link code", askFor(guesser, link), tooOften)
		equal(t, "a right recovery code", recoverWith(guesser, recovery), tooOften)
	})
}

func TestARemovedDeviceLosesThePlayerAtOnce(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		first := called(t, a, "Ann")
		second := linked(t, first, b.TV())
		first.Create(&pb.Create{Mode: againstBot})
		openAccount(second, "account.devices")
		chooseSaying(t, second, "Used today")
		second.Choose("confirm.yes")
		equal(t, "devices", len(second.Screen().GetRows()), 1)

		comeBack(t, first)
		first.Expect("home", "notice.removed")
		equal(t, "still Ann", first.Player() == second.Player(), false)

		lose(t, a, "device/"+player.DeviceID(first.Token()))
		equal(t, "Ann again, once its record has expired", switchOn(a, first).Player() == second.Player(), false)
	})
}

func TestARemovedDeviceThatWasNotToldCanChangeNothing(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		first := called(t, a, "Ann")
		second := linked(t, first, b.TV())
		_, err := player.NewBook(a.Store, nil).Update(t.Context(), first.Player(), func(p *stored.Profile) {
			player.Detach(p, player.DeviceID(second.Token()), first.Player())
		})
		equal(t, "removing", err, nil)
		second.Configure(&pb.Configure{Name: new("Eve")})
		comeBack(t, second)
		switchOn(a, first).Expect("home", "Playing as Ann")
	})
}

func TestLeavingTheOnlyDeviceAsksFirst(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := called(t, s, "Ann")
		addPlayer(t, device, "Bob")
		openAccount(device, "account.leave")
		device.Press(ok)
		device.Expect("confirm_forget")

		code := makeRecoveryCode(device)
		openAccount(device, "account.leave")
		device.Press(ok)
		device.Expect("confirm", "Leave your only device?")
		device.Choose("confirm.yes")
		comeBack(t, device)
		device.Expect("home", "Playing as Ann")

		equal(t, "recovering", recoverWith(device, code), accepted)
		comeBack(t, device)
		device.Expect("home", "Playing as Bob")
	})
}

func TestARecoveryCodeIsShownOnceAndWorksOnce(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		lost := called(t, s, "Ann")
		replaced := makeRecoveryCode(lost)
		code := makeRecoveryCode(lost)
		lost.Press(ok)
		equal(t, "after a second OK", codeInTitle(lost), code)
		s.Restart()
		lost.Expect("recovery_code", "recovery_code.has")
		for _, item := range valuesUnder(t, s.Store, "") {
			equal(t, item.Name+" holds the code", strings.Contains(item.Name, code[:10]) || bytes.Contains(item.Value, []byte(code[:10])), false)
		}

		found := s.TV()
		equal(t, "a replaced code", recoverWith(found, replaced), noGame)
		equal(t, "the code", recoverWith(found, code), accepted)
		comeBack(t, found)
		found.Expect("home", "Playing as Ann")
		equal(t, "a used code", recoverWith(s.TV(), code), noGame)
		equal(t, "keys left", len(valuesUnder(t, s.Store, "recovery/")), 0)
	})
}

func TestAChangeOnOneDeviceReachesTheOther(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		first := a.TV()
		second := linked(t, first, b.TV())
		second.Configure(&pb.Configure{Name: new("Ann")})
		first.Expect("home", "Playing as Ann")

		showLinkCode(first)
		code := showLinkCode(second)
		first.Expect("link_offer", "link_offer.elsewhere")
		equal(t, "the later screen's code", askFor(a.TV(), code), accepted)
	})
}

func TestTwoDevicesFollowIntoOneSeatAndNeverMeet(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		first := a.TV()
		second, third := linked(t, first, b.TV()), linked(t, first, c.TV())
		first.Choose("home.quick", "quick.5+3")
		second.Choose("home.quick", "quick.5+3")
		wait(time.Minute)
		first.Expect("seeking")
		second.Choose("seeking.cancel") // it held their ticket

		rival := c.TV()
		rival.Choose("home.quick", "quick.5+3")
		wait(time.Second)
		for _, device := range []*tv{first, second, third} {
			device.Expect("board")
			equal(t, "the game", device.Table().GetGame(), rival.Table().GetGame())
			equal(t, "seats", len(device.View().GetSeats()), 1)
		}
		equal(t, "spectators", rival.Table().GetAudience(), 0)
	})
}

func TestASearchOutlivesTheNodeOfThePlayersOtherDevice(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		first := a.TV()
		second := linked(t, first, b.TV())
		first.Choose("home.quick", "quick.5+3")
		second.Choose("home.quick", "quick.5+3")
		b.Crash()
		wait(3 * time.Second)
		c.TV().Choose("home.quick", "quick.5+3")
		wait(time.Second)
		first.Expect("board")
	})
}

func TestAPlayerIsPresentWhileEitherDeviceIs(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		first, rival := s.TV(), s.TV()
		second := linked(t, first, s.TV())
		first.Create(&pb.Create{Mode: online, Side: blackSide, Dfen: threePawns})
		second.Join(first.Table().GetCode())
		equal(t, "after joining their own game", first.Table().GetPhase(), pb.Phase_PHASE_WAITING)
		rival.Join(first.Table().GetCode())
		first.Configure(&pb.Configure{AutoRoll: new(true)})

		second.Press(back)
		rival.Move("e2e4", "d2d4", "c2c4")
		wait(2 * time.Second)
		equal(t, "the turn, rolled for the device on the board", rival.Table().GetTurn(), 2)

		first.SwitchOff()
		equal(t, "connected on one", rival.Table().GetBlack().GetConnected(), true)
		second.SwitchOff()
		equal(t, "connected on none", rival.Table().GetBlack().GetConnected(), false)
	})
}

// Both clients call their run 7, as scripts may.
func twinsOn(t *testing.T, s *server) (first, second *tv) {
	t.Helper()
	first = s.TV()
	second = linked(t, first, s.TV())
	return s.Connect(&pb.Hello{Token: first.Token(), Run: 7}), s.Connect(&pb.Hello{Token: second.Token(), Run: 7})
}

func TestEachDevicesInputsApplyOnceAtATable(t *testing.T) {
	eachRecovery(t, func(t *testing.T, s *server, recoverAll func(*tv)) {
		first, second := twinsOn(t, s)
		first.Create(&pb.Create{Mode: online, Dfen: threePawns})
		s.TV().Join(first.Table().GetCode())
		first.Steer("e2")
		first.Press(ok)
		first.Steer("e4")
		first.Mute()
		first.Try(ok)
		second.Move("d2d4")
		second.Steer("a2")
		recoverAll(first)
		for _, device := range []*tv{first, second} {
			equal(t, "actions", device.Table().GetActionCount(), 2)
			equal(t, "the resent OK", first.LastRefusal(), accepted)
			equal(t, "in hand", device.View().GetFocus().GetInHand(), "")
		}
	})
}

func TestEachDevicesInputsApplyOnceToTheProfile(t *testing.T) {
	eachRecovery(t, func(t *testing.T, s *server, recoverAll func(*tv)) {
		first, second := twinsOn(t, s)
		first.Choose("home.more", "more.settings")
		first.Mute()
		first.Try(ok)
		second.Configure(&pb.Configure{Name: new("Ann")})
		recoverAll(first)
		equal(t, "the setting", first.Row("setting.auto_play").GetValue().GetId(), "value.on")
	})
}

func TestAnIdleDeviceDoesNotTakeTheCursorBackAfterAKill(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		first, second := twinsOn(t, s)
		first.Create(&pb.Create{Mode: online, Dfen: threePawns})
		s.TV().Join(first.Table().GetCode())
		first.Steer("a2")
		second.SwitchOff()
		s.Restart()
		equal(t, "the restored cursor", first.View().GetFocus().GetCursor(), "a2")
		first.Steer("h2")
		second.Resume()
		equal(t, "the cursor", first.View().GetFocus().GetCursor(), "h2")
	})
}

// bookmarkAt forges the greeting of a client that had one screen open over home.
func bookmarkAt(t *testing.T, screen, subject string) *pb.Resume {
	t.Helper()
	bookmark, err := proto.Marshal(&stored.Bookmark{Layers: []*stored.Layer{{Name: "home"}, {Name: screen, Subject: subject}}})
	equal(t, "encoding", err, nil)
	return &pb.Resume{Bookmark: bookmark}
}
