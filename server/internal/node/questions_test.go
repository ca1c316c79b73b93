package node_test

import (
	"slices"
	"strings"
	"testing"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
)

func clickOn(device *tv, id string) pb.Reason {
	at := slices.IndexFunc(device.Screen().GetRows(), func(r *pb.Row) bool { return r.GetLabel().GetId() == id })
	return device.Send(&pb.Input{Kind: &pb.Input_Point{Point: &pb.Point{Target: &pb.Point_Row{Row: uint32(at)}}}})
}

// withSavedGame returns a device at home, and the game against a bot that it has left.
func withSavedGame(s *server) (*tv, string) {
	device := s.TV()
	device.Choose("home.bot", "bot.easy")
	game := device.Table().GetGame()
	device.Press(back)
	device.Choose("menu.leave")
	return device, game
}

func TestEveryWayToANewGameAsksAboutTheSavedOne(t *testing.T) {
	for _, path := range [][]string{
		{"home.friend", "home.hot_seat"},
		{"home.bot", "bot.hard"},
		{"home.friend", "friend.create", "new_game.start"},
		{"home.explore", "more.variants", "variant.name", "variant.hot_seat"},
	} {
		run(t, func(t *testing.T, s *server) {
			device, saved := withSavedGame(s)
			device.Choose(path...)
			device.Expect("confirm", "End your saved game?")
			device.Press(ok)
			equal(t, "a second OK starts a game", device.Table() != nil, false)
			equal(t, "the saved game goes on", s.TV().Watch(saved), accepted)

			device.Press(ok)
			s.Restart()
			device.Choose("confirm.yes")
			if device.Table() == nil || device.Table().GetGame() == saved {
				t.Errorf("%v: after a yes, {%v}", path, device.Screen())
			}
		})
	}
}

func TestACodeTypedWithNumberKeysAsksToo(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		host := s.TV()
		host.Create(&pb.Create{Mode: online})
		guest, _ := withSavedGame(s)
		guest.Choose("home.friend", "friend.join")
		for _, digit := range host.Table().GetCode() {
			guest.Press(pb.Button_BUTTON_DIGIT_0 + pb.Button(digit-'0'))
		}
		guest.Choose("confirm.yes")
		equal(t, "the game", guest.Table().GetGame(), host.Table().GetGame())
	})
}

func TestAYesThatMeetsAnOutageCanBeGivenAgain(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device, _ := withSavedGame(s)
		device.Choose("home.friend", "home.hot_seat")
		device.Focus("confirm.yes")
		s.Store.SetDown(true)
		equal(t, "during it", device.Try(ok), paused)
		s.Store.SetDown(false)
		device.Press(ok)
		equal(t, "the mode", device.Table().GetMode(), hotSeat)
	})
}

func TestADirectRequestAsksNothing(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device, _ := withSavedGame(s)
		equal(t, "create", device.Create(&pb.Create{Mode: hotSeat}), accepted)
		device.Expect("board")
	})
}

func TestADoubleClickCannotReachADangerousRow(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Choose("home.more", "more.forget")
		equal(t, "it is marked", device.Row("confirm.yes").GetDangerous(), true)
		equal(t, "at once", clickOn(device, "confirm.yes"), stale)
		wait(okGuard)
		equal(t, "once it has been read", clickOn(device, "confirm.yes"), accepted)
	})
}

func TestATypedNameIsNotReplacedByOnePress(t *testing.T) {
	run(t, func(_ *testing.T, s *server) {
		device := s.TV()
		device.Choose("home.more", "more.name", "name.suggestion")
		device.Expect("name")
		device.Configure(&pb.Configure{Name: new("Zoë")})
		device.Press(ok, ok)
		device.Expect("name", "You are Zoë.")
		device.Press(ok)
		device.Choose("confirm.yes")
		device.Expect("name", "You are "+device.Row("name.suggestion").GetLabel().GetText())
	})
}

// importFor gives a device's player a game.
func importFor(t *testing.T, s *server, device *tv, record string) {
	t.Helper()
	game, err := archive.Import(strings.NewReader(record))
	fine(t, err)
	_, err = s.Node.Imports.Put(t.Context(), game, player.DeviceID(device.Token()))
	fine(t, err)
	wait(0)
}

func TestAnImportIsDeletedOnlyAfterAQuestion(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		importFor(t, s, device, studied)
		device.Expect("home", "notice.imported")
		device.Choose("home.more", "more.trainer", "watch.game", "import.delete", "confirm.no", "import.delete")
		device.Choose("confirm.yes")
		device.Expect("trainer")
		equal(t, "it is listed", device.Row("watch.game") != nil, false)
	})
}

func TestAReviewKeepsItsScoreUntilItIsWipedOnPurpose(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		importFor(t, s, device, studied)
		open := func() {
			device.Choose("home.more", "more.trainer", "watch.game", "review.open")
			wait(playedOut)
		}
		score := func(want string) {
			device.Press(back)
			device.Choose("menu.summary")
			device.Expect("summary", want)
		}
		open()
		stepTo(device, right, ok)
		device.Move("a2a3", "h2h4", "h1h3")
		stepTo(device, ok)
		score("1 of 1 right")
		device.Choose("summary.home")

		askToReview(device, shelve(t, s, strings.Replace(studied, "Ann", "Cy", 1))) // another comes between
		device.Press(back)
		device.Choose("menu.leave")
		open()
		equal(t, "watching by its code", s.TV().Watch(device.Table().GetCode()), accepted)
		score("1 of 1 right")
		device.Choose("summary.again", "confirm.yes")
		score("summary.none")
	})
}
