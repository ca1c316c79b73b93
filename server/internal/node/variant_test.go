package node_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/games/variants/stockfish"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// lionsMeal has a lion on d4 beside two pawns.
const lionsMeal = "k7/p7/8/3pp3/3L4/8/P7/4K2R w K -"

// click steers to each square and presses OK.
func click(device *tv, squares string) {
	for square := range strings.FieldsSeq(squares) {
		device.Steer(square)
		device.Press(ok)
	}
}

func markOn(device *tv, square string) pb.Mark {
	for _, choice := range device.View().GetChoices() {
		if choice.GetSquare() == square {
			return choice.GetMark()
		}
	}
	return pb.Mark_MARK_UNSPECIFIED
}

func TestALionsDoubleCaptureIsWatchedStepByStepAndOutlivesACrash(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black, watcher := s.TV(), s.TV(), s.TV()
		white.Create(&pb.Create{Mode: online, Variant: "menagerie", Dfen: lionsMeal})
		black.Join(white.Table().GetCode())
		watcher.Watch(white.Table().GetCode())
		white.Steer("a2")
		equal(t, "the guide follows the cursor", watcher.Screen().GetGuide().GetPiece().GetName(), "Pawn")
		equal(t, "and points down for Black", black.Screen().GetGuide().GetRows()[3], ".cmc.")
		white.Press(ok)
		equal(t, "a double step", markOn(white, "a4"), pb.Mark_MARK_FIRST_MOVE)
		white.Press(back)

		click(white, "d4")
		equal(t, "a victim", markOn(watcher, "e5"), pb.Mark_MARK_STEP)
		click(white, "e5")
		white.Press(back)
		equal(t, "Back keeps the lion in hand", white.View().GetFocus().GetInHand(), "d4")
		click(white, "d5")
		equal(t, "the watcher's path", fmt.Sprint(watcher.View().GetPath()), "[d5]")
		equal(t, "the last victim", markOn(watcher, "e5"), pb.Mark_MARK_CAPTURE)

		s.Variants = nil // the game has its own copy
		s.Restart()
		white.Resume()
		watcher.Resume()
		equal(t, "the path after a crash", fmt.Sprint(watcher.View().GetPath()), "[d5]")
		click(white, "e5")
		equal(t, "position", watcher.Table().GetPosition(), "k7/p7/8/4L3/8/8/P7/4K2R b K - 0 1")
		equal(t, "captures to animate", len(watcher.Table().GetLastActions()[0].GetCaptures()), 2)
	})
}

func TestChoosingOneSquareTwiceAsksFirst(t *testing.T) {
	for square, question := range map[string]string{"d4": "status.confirm_pass", "e1": "status.confirm_castling"} {
		run(t, func(t *testing.T, s *server) {
			player := s.TV()
			player.Create(&pb.Create{Mode: hotSeat, Variant: "menagerie", Dfen: lionsMeal})
			click(player, square+" "+square)
			player.Expect("board", question)
			player.Press(back, ok)
			equal(t, "mover while asking", player.Table().GetMover(), pb.Side_SIDE_WHITE)
			player.Press(ok)
			equal(t, "mover", player.Table().GetMover(), pb.Side_SIDE_BLACK)
		})
	}
}

func TestTheMenusLeadToEveryVariantsPiecesAndBot(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		for i, variant := range s.Variants {
			player := s.TV()
			player.Choose("home.explore", "more.variants")
			for range i {
				player.Press(down)
			}
			player.Press(ok)
			player.Choose("variant.pieces")
			player.Press(down)
			equal(t, "the guide", player.Screen().GetGuide().GetPiece().GetName(), player.Screen().GetRows()[1].GetLabel().GetText())
			player.Press(back)
			player.Choose("variant.bot", "bot.hard")
			equal(t, "the game", player.Table().GetVariant(), variant.GetName())
			click(player, cmp.Or(map[string]string{"xiangqi": "e4 e5", "shatranj": "b1 c3", "makruk": "e3 e4"}[variant.GetId()], "e2 e4"))
			wait(time.Second)
			equal(t, "the bot has answered", player.Table().GetTurn(), 3)
		}
		equal(t, "an unknown variant", s.TV().Create(&pb.Create{Mode: hotSeat, Variant: "shogi"}), pb.Reason_REASON_MALFORMED)
	})
}

func TestAFairyGameIsExportedAndReviewed(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		player := s.TV()
		player.Create(&pb.Create{Mode: hotSeat, Variant: "orthodox"})
		click(player, "e2 e4 f7 f6 d2 d4 g7 g5 d1 h5")
		player.Expect("result", "ending.checkmate")
		equal(t, "check", player.Table().GetBoard().GetCheck(), "e8")

		record, err := archive.Load(t.Context(), s.Store, nil, player.Table().GetGame())
		equal(t, "export", err, nil)
		exported, _ := json.Marshal(record)
		imported, err := archive.Import(bytes.NewReader(exported))
		equal(t, "import", err, nil)
		again, _ := json.Marshal(imported)
		equal(t, "the imported record", string(again), string(exported))
		equal(t, "its last move", fmt.Sprint(imported.Turns[4].Moves, imported.Termination), "[d1h5]checkmate")

		wait(time.Second)
		player.Choose("review.open")
		player.Press(ok)
		wait(time.Second)
		player.Press(ok)
		click(player, "e2 e4")
		player.Press(ok)
		wait(2 * time.Second)
		player.Expect("board", "guess.right")
	})
}

func TestAnImportedVariantsEndingOutlivesItsFileAndIsRecorded(t *testing.T) {
	for _, c := range []struct{ rules, clicks, text, record string }{
		{"flagRegionBlack = c6", "b1 c3 b8 c6", "ending.goal_reached", "goal_reached"},
		{"checkCounting = true", "e2 e4 f7 f6 d1 h5", "ending.checks_given", "checks_given"},
		{"extinctionValue = win\nextinctionPieceTypes = p\nextinctionPieceCount = 7", "e2 e4 d7 d5 e4 d5", "ending.extinction", "extinction"},
		{"nFoldRule = 2\nnFoldValue = loss", "b1 c3 b8 c6 c3 b1 c6 b8", "ending.repetition", "repetition"},
	} {
		run(t, func(t *testing.T, s *server) {
			read, _ := stockfish.Read("[mine:chess]\n" + c.rules)
			s.Variants = variants.List{{Id: "mine", Name: read[0].Name, Definition: read[0].Definition}}
			s.Restart()
			player := s.TV()
			player.Create(&pb.Create{Mode: hotSeat, Variant: "mine"})
			s.Variants = nil
			s.Restart()
			player.Resume()
			click(player, c.clicks)
			player.Expect("result", c.text)
			result := player.Table().GetResult()
			equal(t, "there is a winner", result.GetWinner() != pb.Side_SIDE_UNSPECIFIED, true)

			record, _ := archive.Load(t.Context(), s.Store, nil, player.Table().GetGame())
			exported, _ := json.Marshal(record)
			imported, err := archive.Import(bytes.NewReader(exported))
			equal(t, "import", err, nil)
			equal(t, "termination", imported.Termination, c.record)
		})
	}
}

func TestABentMoveIsSentWithItsPath(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		player := s.TV()
		player.Create(&pb.Create{Mode: hotSeat, Variant: "xiangqi"})
		click(player, "b1 c3")
		equal(t, "path", fmt.Sprint(player.Table().GetLastActions()[0].GetSlides()[0].GetPath()), "[b2 c3]")
	})
}

// The harness fails a test for any frame of 2 KB.
func TestTheLargestVariantFitsInAFrame(t *testing.T) {
	definition := fmt.Sprintf("name = %s\nabout = %s\nsize = 12x12\nwin = capture\nroyal = A\nstart = %s\n",
		strings.Repeat("n", 24), strings.Repeat("a", 160), "abcdefghijkl/pppppppppppp/12/12/12/12/6M5/12/12/12/PPPPPPPPPPPP/ABCDEFGHIJKL")
	for letter := 'A'; letter <= 'P'; letter++ {
		definition += fmt.Sprintf("[%c]\nname = %s\nabout = %s\nmoves = QNC\n", letter, strings.Repeat(string(letter), 16), strings.Repeat("a", 120))
	}
	runInEachLanguage(t, func(t *testing.T, s *server) {
		s.Variants = variants.List{}
		for i := range 8 {
			s.Variants = append(s.Variants, &stored.Variant{Id: fmt.Sprint(i), Name: strings.Repeat("n", 24), Definition: definition})
		}
		s.Restart()
		white, black := wordy(t, s), wordy(t, s)
		white.Choose("home.explore", "more.variants")
		white.Create(&pb.Create{Mode: online, Variant: "0", TimeControl: &pb.TimeControl{InitialSeconds: 600}})
		black.Join(white.Table().GetCode())
		click(white, "g6")
		equal(t, "it has many choices", len(white.View().GetChoices()) > 40, true)
	})
}
