package node_test

import (
	"testing"
	"time"
)

// In release 1 this lifted the farmer to 1993, and to first place.
func TestTenFreshDevicesThatResignGiveNothing(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		farmer := s.TV()
		for range 10 {
			puppet := s.TV()
			playQuietly(quickMatch(t, farmer, puppet))
			resign(puppet)
			puppet.Expect("result", "1338 (-162)")
			farmer.Expect("result", "1500 (+0)", "result.discount.short")
			farmer.Press(back)
		}
		for range 10 { // nor if they play the game out
			ratedWin(t, farmer, s.TV())
		}
		farmer.Choose("home.explore", "more.leaders")
		farmer.Expect("leaders", "Your rating: 1500?", "leaders.none")
	})
}

func TestOneGameADayCountsBetweenTheSameTwo(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		winner, loser := established(t, s, s.TV()), established(t, s, s.TV())
		ratedWin(t, winner, loser)
		playInFull(quickMatch(t, winner, loser))
		resign(loser)
		winner.Expect("result", "1526 (+0)", "result.discount.repeat")
		loser.Expect("result", "1474 (+0)", "result.discount.repeat")

		winner.SwitchOff()
		loser.SwitchOff()
		s.Crash()
		wait(24 * time.Hour)
		s.Restart()
		winner, loser = switchOn(s, winner), switchOn(s, loser)
		playInFull(quickMatch(t, winner, loser))
		resign(loser)
		winner.Expect("result", "1547 (+21)")
	})
}

func TestANewcomerBecomesEstablishedAgainstRegulars(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		newcomer := s.TV()
		for range 3 {
			ratedWin(t, newcomer, established(t, s, s.TV()))
			ratedWin(t, established(t, s, s.TV()), newcomer)
		}
		newcomer.Choose("home.explore", "more.leaders")
		newcomer.Expect("leaders", "leaders.you")
	})
}
