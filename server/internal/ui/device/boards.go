package device

import (
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// maxViewBytes is what a frame of under 2 KB leaves for its view, beside 150 bytes of answers and its own fields.
const maxViewBytes = 1875

// fitBoards makes a view with small boards fit in a frame. It gives up the boards from
// the last row back, then the body from its end, then the names of the focused board's
// pieces, and at last what Fit does. That board itself stays, so arrows bring any into sight.
func fitBoards(view *pb.View) {
	screen := view.GetScreen()
	tooLarge := func() bool { return proto.Size(view) > maxViewBytes }
	if !slices.ContainsFunc(screen.GetRows(), func(row *pb.Row) bool { return row.GetBoard() != nil }) || !tooLarge() {
		return
	}
	for i, row := range slices.Backward(screen.GetRows()) {
		if i != int(screen.GetFocusedRow()) && tooLarge() {
			row.Board = nil
		}
	}
	for len(screen.GetBody()) > 0 && tooLarge() {
		screen.Body = screen.GetBody()[:len(screen.GetBody())-1]
	}
	if row := screen.GetRows()[screen.GetFocusedRow()]; row.GetBoard() != nil && tooLarge() {
		row.Board = stage.Unnamed(row.GetBoard())
	}
	Fit(view, 0)
}
