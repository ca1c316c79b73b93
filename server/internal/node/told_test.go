package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// watched returns an online game in which both have played, with a spectator.
func watched(t *testing.T, s *server, game *pb.Create) (white, black, fan *tv) {
	white, black = s.TV(), s.TV()
	white.Configure(&pb.Configure{Name: new("Ann")})
	black.Configure(&pb.Configure{Name: new("Bob")})
	game.Mode = online
	white.Create(game)
	black.Join(white.Table().GetCode())
	fan = s.TV()
	equal(t, "watching", fan.Watch(white.Table().GetGame()), accepted)
	playQuietly(white, black)
	return white, black, fan
}

func answer(player *tv, row string) {
	player.Focus(row)
	wait(okGuard)
	player.Press(ok)
}

func TestAnAcceptedDoubleIsAnnouncedForItsTurn(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black, fan := watched(t, s, &pb.Create{Doubling: true})
		offer(white, "menu.double")
		answer(black, "offer.accept")
		black.Expect("board", "You accepted the double. The game is worth 2 points.")
		white.Expect("board", "Bob accepted the double. The game is worth 2 points.")
		fan.Expect("board", "Bob accepted the double")
		playQuietly(white)
		equal(t, "in the next turn", fan.Shows("accepted"), false)
	})
}

func TestEveryoneIsToldOfADeclinedOffer(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black, fan := watched(t, s, &pb.Create{})
		offer(black, "menu.draw")
		white.Expect("offer", "Back: decline")
		white.Press(back)
		white.Expect("board", "You declined the draw")
		black.Expect("board", "Ann declined the draw")
		fan.Expect("board", "Ann declined the draw")

		resign(black)
		wait(okGuard)
		black.Choose("result.rematch")
		fan.Expect("result", "Bob wants a rematch")
		white.Press(back)
		white.Expect("result", "You declined the rematch")
		black.Expect("result", "Ann declined the rematch")
		fan.Expect("result", "Ann declined the rematch")
	})
}

func TestOneWhoDoublesAndLeavesCanBeClaimedAgainst(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black, fan := watched(t, s, &pb.Create{Doubling: true})
		offer(white, "menu.double")
		white.SwitchOff()
		wait(18 * time.Second)
		black.Expect("offer", "Ann is away. You can claim the win in 42 seconds.")
		fan.Expect("board", "Ann is away, and has 42 seconds to return.")
		wait(41 * time.Second)
		black.Expect("offer", "in 1 second.")
		wait(time.Second)
		fan.Expect("board", "notice.claimable")
		black.Choose("menu.claim")
		black.Expect("result", "You win!")
	})
}

func TestTheNoticeOfAClaimSaysWhatToPress(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black, _ := watched(t, s, &pb.Create{})
		black.SwitchOff()
		wait(time.Minute)
		white.Expect("board", "You can claim the win in the menu: press Back.")
		playQuietly(white)
		white.Expect("board", "Press OK to claim the win")
	})
}

func TestTheLimitOnAFirstRollCountsDownAndNamesWhoMissedIt(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := quickMatch(t, s.TV(), s.TV())
		name := white.Table().GetWhite().GetName()
		wait(5 * time.Second)
		white.Expect("board", "Roll within 40 seconds")
		black.Expect("board", name+" has 40 seconds to roll.")
		white.Press(back)
		white.Expect("menu", "notice.hurry")
		wait(40 * time.Second)
		white.Expect("result", "You did not start playing")
		black.Expect("result", name+" did not roll")
	})
}

func TestALongDeadlineShowsInItsLastMinute(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{})
		frames := len(white.Frames())
		wait(8 * time.Minute)
		equal(t, "frames meanwhile", len(white.Frames()), frames)
		wait(90 * time.Second)
		white.Expect("board", "Roll within 30 seconds")
	})
}

func TestOneWhoLostWhileAwayIsShownThatOnce(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black, _ := watched(t, s, &pb.Create{})
		black.SwitchOff()
		wait(time.Minute)
		offer(white, "menu.claim")
		wait(time.Hour)
		switchOn(s, black).Expect("result", "Ann wins", "Black left the game.")
		switchOn(s, black).Expect("home")
		switchOn(s, white).Expect("home")
	})
}

func TestARematchThatCannotHappenSaysWhy(t *testing.T) {
	for _, offererLeaves := range []bool{false, true} {
		run(t, func(t *testing.T, s *server) {
			white, black, _ := watched(t, s, &pb.Create{})
			resign(black)
			wait(okGuard)
			black.Choose("result.rematch")
			leaver, stayer := white, black
			if offererLeaves {
				leaver, stayer = black, white
			}
			leaver.SwitchOff()
			stayer.Expect("result", "notice.opponent_left")
			equal(t, "it reads as offered", stayer.Shows("Offered"), false)
		})
	}
}

func TestTheRematchOfARatedGameSaysThatItIsNot(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := quickMatch(t, s.TV(), s.TV())
		playQuietly(white, black)
		resign(black)
		wait(okGuard)
		black.Choose("result.rematch")
		white.Expect("offer", "offer.rematch.unrated")
	})
}

func TestAGoodNameClearsTheRefusalOfABadOne(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		device.Configure(&pb.Configure{Name: new("?")})
		device.Expect("home", "refusal.bad_name")
		device.Configure(&pb.Configure{Name: new("Zoë")})
		equal(t, "the notice", device.Screen().GetNotice(), nil)
	})
}
