package node_test

import (
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// rookWins has one way to the king with its two rook dice.
const rookWins = "4k3/8/8/8/8/8/3P4/K2R4 w - - 0 1 RRN"

func TestAHintLeadsThroughTheTurnByOKAlone(t *testing.T) {
	run(t, func(_ *testing.T, s *server) {
		player := s.TV()
		player.Create(&pb.Create{Mode: againstBot, Dfen: rookWins})
		player.Press(back)
		player.Choose("menu.hint")
		player.Expect("board", "Hint: white rook from d1 to e1")
		player.Press(ok)
		player.Expect("board", "takes the king")
		player.Press(ok)
		player.Expect("result", "verdict.you_win")
	})
}

func TestAHintEndsWhenThePlayerGoesTheirOwnWay(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		player := s.TV()
		player.Create(&pb.Create{Mode: againstBot, Dfen: rookWins})
		player.Press(pb.Button_BUTTON_MENU)
		player.Choose("menu.hint")
		player.Press(back)
		player.Move("d1c1")
		equal(t, "a hint", player.Shows("notice.hint"), false)
		equal(t, "in hand", player.View().GetFocus().GetInHand(), "")
	})
}

func TestThereAreNoHintsAgainstAPerson(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: rookWins})
		white.Press(back)
		white.Expect("menu")
		equal(t, "a hint on offer", white.Shows("menu.hint"), false)
	})
}

func TestSpectatorsSeeTheChanceOfWinning(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: rookWins})
		equal(t, "worked out with nobody watching", white.Table().WhiteChance != nil, false)
		fan := s.TV()
		fan.Watch(white.Table().GetCode())
		wait(time.Second)
		equal(t, "White's chance", fan.Table().GetWhiteChance(), 1000)
	})
}

func TestAProgramsSeatIsLabelledAsABots(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		person, program := s.TV(), s.TV()
		program.Configure(&pb.Configure{Bot: new(true)})
		person.Create(&pb.Create{Mode: online})
		program.Join(person.Table().GetCode())
		equal(t, "White", person.Table().GetWhite().GetBot(), false)
		equal(t, "Black", person.Table().GetBlack().GetBot(), true)
	})
}
