package device

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func TestAWallOfTheLargestBoardsFitsAndShowsTheFocusedOne(t *testing.T) {
	name := strings.Repeat("𠮷", 24)
	board := &pb.Board{Files: 12, Ranks: 12, Rows: slices.Repeat([]string{"ABCDEFGHIJKL", "efghijklmnop"}, 6)}
	for letter := 'A'; letter <= 'P'; letter++ {
		board.Pieces = append(board.Pieces, &pb.PieceName{Letter: string(letter), Name: name})
	}
	player := &stored.Occupant{Name: name}
	game := stage.Glance{
		Summary: stage.Summary{ID: "game", Draft: stage.Draft{White: player, Black: player}, Result: &pb.Result{Ending: pb.Ending_ENDING_ABORTED}},
		Board:   stage.SmallBoard(board, nil),
	}
	for _, kind := range []struct {
		tournament      string
		places, leaders int
	}{{"", 9, 0}, {strings.Repeat("w", 22), 6, 6}} {
		wall := ui.Wall{Tournament: name, Leaders: slices.Repeat([]ui.Leader{{Name: name, Place: 888, Score: 888}}, kind.leaders)}
		copy(wall.Places[:], slices.Repeat([]stage.Glance{game}, kind.places))
		r := newRig(t)
		for place := range kind.places {
			r.Update(epoch, func(c *ui.Context) {
				c.Keep(1)
				c.Open(screens.Wall{Of: kind.tournament})
				ui.Write(c, ui.WallGames{Tournament: kind.tournament}, wall)
				c.Stack.Top().Row = c.Stack.Top().Screen.Page(c).Rows[place].ID()
				c.Notify(text.New("notice.following", strings.Repeat("Ж", 80))) // as long as an announcement
			})
			view := r.view()
			if size := proto.Size(view); size > maxViewBytes {
				t.Fatalf("the view has %d bytes", size)
			}
			if got := view.GetScreen().GetRows()[place].GetBoard().GetLetters(); len(got) != 144 {
				t.Fatalf("the focused board has %d pieces", len(got))
			}
		}
	}
}
