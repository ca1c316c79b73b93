package picture

import (
	"cmp"
	"context"
	"image"
	"image/png"
	"io"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/records/replay"
)

// The size of a still, which is what sites expect of a link's preview.
const (
	StillWidth  = 1200
	StillHeight = 630
)

// Game is what a picture shows.
type Game struct {
	Name, White, Black string
	// Result and Detail are a line each, such as "White won, 1–0" and "14 turns".
	Result, Detail string
	Replay         *replay.Replay
}

// ink returns the colour of a side's name, which is gold for a winner.
func (g Game) ink(side pb.Side) colour {
	if g.Replay.Result.GetWinner() == side {
		return art().Colours.Gold
	}
	return art().Colours.Text
}

// before returns the board as it stood before the latest turn with an action, as of a frame.
func (g Game) before(frame int) *pb.Board {
	for _, earlier := range slices.Backward(g.Replay.Frames[:frame+1]) {
		if earlier.Kind == replay.Action {
			return g.Replay.Turns[earlier.Turn-1].Rolled.Board()
		}
	}
	return g.Replay.Frames[frame].Game.Board()
}

// Still writes a PNG of the last position, beside the players and the result.
func Still(ctx context.Context, w io.Writer, game Game) error {
	c, colours := newCanvas(StillWidth, StillHeight), art().Colours
	board := game.Replay.Final.Board()
	squares := squaresIn(image.Rect(51, 51, 579, 579), board)
	c.tile(squares.Inset(-18), 14, wood)
	c.board(squares, board, game.before(len(game.Replay.Frames)-1))

	row := func(top, height int) image.Rectangle { return image.Rect(650, top, 1156, top+height) }
	c.faces.write(c.RGBA, row(44, 50), cmp.Or(legible(game.Name), "Rollroom"), 36, colours.Quiet)
	c.player(row(140, 80), 'K', game.White, "White", game.ink(pb.Side_SIDE_WHITE))
	c.player(row(244, 80), 'k', game.Black, "Black", game.ink(pb.Side_SIDE_BLACK))
	c.faces.write(c.RGBA, row(376, 64), game.Result, 54, colours.Text)
	c.faces.write(c.RGBA, row(446, 40), game.Detail, 30, colours.Quiet)
	c.faces.write(c.RGBA, row(546, 44), "Rollroom", 34, colours.Gold)
	if err := ctx.Err(); err != nil {
		return err
	}
	return png.Encode(w, c.RGBA)
}
