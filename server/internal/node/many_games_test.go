package node_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rollroom/rollroom/internal/fairy"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

// offerMany restarts a server with a hundred more games, spread over the groups. They have
// the longest names and description, and sixteen kinds of piece on the largest board.
func offerMany(s *server) {
	name := strings.Repeat("Ж", 12)
	rules := fmt.Sprintf("name = %s\nabout = %s\nsize = 12x12\ngoal = e6-h7\nchecks = 3\n", name, strings.Repeat("Ж", 80)) +
		"start = kabcdefghijl/mnopmnopmnop/pppppppppppp/pppppppppppp/pppppppppppp/12/12/PPPPPPPPPPPP/PPPPPPPPPPPP/PPPPPPPPPPPP/MNOPMNOPMNOP/KABCDEFGHIJL\n"
	for letter := 'A'; letter <= 'P'; letter++ {
		rules += fmt.Sprintf("[%c]\nname = %c%s\nmoves = fW\n", letter, letter, name[2:])
	}
	for i := range 100 {
		group := fairy.Groups()[i%len(fairy.Groups())]
		s.Variants = append(s.Variants, &stored.Variant{Id: fmt.Sprint("game", i), Name: name, Definition: "group = " + group + "\n" + rules})
	}
	s.Crash()
	s.Restart()
}

func focusedBoard(device *tv) *pb.SmallBoard {
	return device.Screen().GetRows()[device.Screen().GetFocusedRow()].GetBoard()
}

// The harness fails a test for any frame of 2 KB.
func TestAHundredOfTheLargestGamesFitInFramesWithTheirStartsAndRules(t *testing.T) {
	runInEachLanguage(t, func(t *testing.T, s *server) {
		offerMany(s)
		reader := s.TV()
		reader.Choose("home.explore", "more.variants", "group.race")
		for range 14 {
			reader.Press(down)
			equal(t, "pieces in the picture", len(focusedBoard(reader).GetLetters()), 120)
		}
		isN := func(piece *pb.PieceName) bool { return piece.GetLetter() == "N" }
		equal(t, "N is listed, so it is not drawn as a knight", slices.ContainsFunc(focusedBoard(reader).GetPieces(), isN), true)
		reader.Press(ok)
		reader.Choose("variant.rules")
		for range reader.Screen().GetPage().GetCount() - 1 {
			reader.Press(ok)
		}
		equal(t, "the rules end with the last piece", reader.Screen().GetGuide().GetPiece().GetLetter(), "P")
		reader.Choose("rules.done", "variant.hot_seat")
		reader.Press(servertest.Menu)
		reader.Choose("variant.rules")
		for range reader.Screen().GetPage().GetCount() - 1 {
			reader.Press(right)
		}
		reader.Choose("rules.done")
		reader.Expect("menu")
	})
}

func TestAQuickMatchAndATournamentPickTheirGameFromTheGroups(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		offerMany(s)
		first, second, host := s.TV(), s.TV(), s.TV()
		first.Choose("home.quick", "quick.game", "group.classic")
		first.Press(down, down, ok)
		first.Choose("quick.any")
		wait(time.Second)

		second.Choose("home.quick", "quick.game")
		wait(time.Second)
		equal(t, "the group in which someone waits", second.Screen().GetRows()[1].GetValue().GetText(), "1 waiting")
		second.Choose("group.classic")
		equal(t, "and the game", second.Screen().GetRows()[2].GetValue().GetText(), "1 waiting")
		s.Crash()
		s.Restart()
		first.Resume()
		second.Resume()
		second.Press(down, down, ok)
		second.Choose("quick.any")
		wait(5 * time.Second)
		equal(t, "the game that they play", second.Table().GetVariant(), "Makruk")

		host.Choose("home.explore", "home.tournaments", "tournaments.host", "host.game", "group.classic")
		host.Press(ok)
		equal(t, "the tournament's game", host.Screen().GetRows()[host.Screen().GetFocusedRow()].GetValue().GetText(), "Xiangqi")
	})
}

func TestABoardShowsItsAreasAndTheChecksSoFar(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		s.Variants = append(s.Variants, &stored.Variant{Id: "odd", Name: "Odd", Definition: "name = Odd\nsize = 4x4\nstart = k3/4/4/1N1K\nchecks = 3 / 0\ngoal = d4 / none\n" +
			"[K]\nname = King\nmoves = K\nregion = a1-d2\n[N]\nname = Knight\nmoves = R\n"})
		s.Crash()
		s.Restart()
		player := s.TV()
		player.Create(&pb.Create{Mode: hotSeat, Variant: "odd"})
		click(player, "b1 a1")
		board := player.Table().GetBoard()
		var areas []string
		for _, area := range board.GetAreas() {
			areas = append(areas, fmt.Sprintf("%v %x", area.GetKind(), area.GetSquares()))
		}
		equal(t, "areas", strings.Join(areas, ", "), "AREA_KIND_PALACE 00ff, AREA_KIND_PALACE ff00, AREA_KIND_BANK 00ff, AREA_KIND_WHITE_GOAL 1000")
		equal(t, "White's checks", fmt.Sprint(board.GetWhiteChecks().GetGiven(), "/", board.GetWhiteChecks().GetNeeded()), "1/3")
		equal(t, "Black's are counted", board.GetBlackChecks() != nil, false)
		equal(t, "the king is altered", board.GetPieces()[0].GetAltered(), false)
		equal(t, "the knight is altered", board.GetPieces()[1].GetAltered(), true)

		player.Create(&pb.Create{Mode: hotSeat, Variant: "xiangqi"})
		player.Steer("b3")
		equal(t, "where a cannon captures", fmt.Sprintf("%d", player.Screen().GetGuide().GetHops()), "[4 13 22 36 37 38 42 43 44 58 67 76]")
	})
}

func TestAForcedCaptureIsAnnounced(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		s.Variants = append(s.Variants, &stored.Variant{Id: "forced", Name: "Forced", Definition: "must_capture = yes\n" + s.Variants.Find("orthodox").GetDefinition()})
		s.Crash()
		s.Restart()
		player := s.TV()
		player.Create(&pb.Create{Mode: hotSeat, Variant: "forced"})
		click(player, "e2 e4")
		equal(t, "with nothing to take", player.Screen().GetNotice().GetId(), "")
		click(player, "d7 d5")
		player.Expect("board", "notice.must_capture")
	})
}
