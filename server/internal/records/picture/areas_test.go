package picture

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

func TestEveryShippedPieceHasADrawingAndNoStar(t *testing.T) {
	for _, variant := range variants.Shipped() {
		for _, piece := range (games.Library{}).Outline(variant).Board.GetPieces() {
			if art().Pieces[strings.ToLower(piece.GetName())] == nil || piece.GetAltered() {
				t.Errorf("%s: %v", variant.GetId(), piece)
			}
		}
	}
}

func TestXiangqiHasItsRiverAndPalaces(t *testing.T) {
	const side = 40
	board, c := games.Library{}.Outline(variants.Shipped().Find("xiangqi")).Board, newCanvas(9*side, 10*side)
	c.board(c.Rect, board, board)
	colours := art().Colours
	for at, want := range map[image.Point]colour{
		{60, 5*side - 1}: colours.River, {60, 5 * side}: colours.River, {60, 180}: colours.Dark,
		{3 * side, 60}: colours.Palace, {180, 340}: inPalace(colours.Light),
	} {
		if got := c.RGBAAt(at.X, at.Y); got != color.RGBA(want) {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}
