package node_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

func TestACrowdSharesAViewOnlyWhereItIsTheSame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Variant: "orthodox"})
		watch := func(locale string) *servertest.TV {
			tv := s.Connect(&pb.Hello{Run: 1, Locale: locale})
			tv.Watch(white.Table().GetGame())
			return tv
		}
		var crowd []*servertest.TV
		for range 12 {
			crowd = append(crowd, watch(""))
		}
		german, flipped, inMenu, inPast := watch("de"), watch(""), watch(""), watch("")
		white.Move("e2e4")
		black.Move("e7e5")
		flipped.Press(ok)
		inMenu.Press(back)
		inPast.Press(left)
		wait(2 * time.Second)
		white.Move("g1f3")
		black.Steer("g8")
		wait(time.Second)

		plain := crowd[0].View()
		equal(t, "the position", plain.GetTable().GetPosition(), white.Table().GetPosition())
		equal(t, "the cursor", plain.GetFocus().GetCursor(), "g8")
		equal(t, "the guided piece", plain.GetScreen().GetGuide().GetPiece().GetLetter(), "n")
		for i, tv := range crowd {
			if view := tv.View(); view.GetFlipped() || !proto.Equal(view.GetScreen(), plain.GetScreen()) {
				t.Errorf("spectator %d sees %v, and the first %v", i, view.GetScreen(), plain.GetScreen())
			}
		}
		equal(t, "the language", german.View().GetLanguage(), "de")
		equal(t, "flipped", flipped.View().GetFlipped(), true)
		inMenu.Expect("menu")
		inPast.Expect("board", "past.turn")

		s.Restart() // each has kept a bookmark of its own
		equal(t, "flipped after a restart", flipped.View().GetFlipped(), true)
		equal(t, "the others", crowd[11].View().GetFlipped(), false)
	})
}
