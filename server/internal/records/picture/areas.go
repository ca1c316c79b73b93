package picture

import (
	"image"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// areas draws one square's part of the palaces, river and goals. It is at a file and a row, and has a ground already.
func (c canvas) areas(square image.Rectangle, board *pb.Board, at image.Point, ground colour) {
	colours, side := art().Colours, square.Dx()
	for _, area := range board.GetAreas() {
		switch kind, inside := area.GetKind(), covers(area, board, at); {
		case kind == pb.AreaKind_AREA_KIND_BANK:
			c.edges(square, area, board, at, side/8, colours.River)
		case !inside:
		case kind == pb.AreaKind_AREA_KIND_PALACE:
			c.fill(square, inPalace(ground))
			c.edges(square, area, board, at, side/14, colours.Palace)
		case kind == pb.AreaKind_AREA_KIND_WHITE_GOAL:
			c.flag(square.Min.Add(image.Pt(side/16, side/16)), side, 1, colours.WhiteGoal)
		case kind == pb.AreaKind_AREA_KIND_BLACK_GOAL:
			c.flag(square.Min.Add(image.Pt(side-side/16, side/16)), side, -1, colours.BlackGoal)
		}
	}
}

func inPalace(ground colour) colour { return ground.towards(art().Colours.Palace, 0.22) }

func covers(area *pb.Area, board *pb.Board, at image.Point) bool {
	bit := at.Y*int(board.GetFiles()) + at.X
	return area.GetSquares()[bit/8]&(0x80>>(bit%8)) != 0
}

// edges lines each side of a square where its neighbour is across the area's border.
func (c canvas) edges(square image.Rectangle, area *pb.Area, board *pb.Board, at image.Point, width int, ink colour) {
	whole := image.Rect(0, 0, int(board.GetFiles()), int(board.GetRanks()))
	for _, way := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if next := at.Add(way); next.In(whole) && covers(area, board, next) != covers(area, board, at) {
			c.fill(square.Intersect(square.Add(way.Mul(square.Dx()-width))), ink)
		}
	}
}

// flag draws a pennant from the top of its pole, flying right for a way of 1 and left for -1.
func (c canvas) flag(top image.Point, side, way int, cloth colour) {
	height := side / 4
	for y := range height {
		const hem = 4
		length := hem + min(y, height-1-y)*5/2
		c.fill(image.Rect(0, y, way*length, y+1).Add(top), art().Colours.BlackGoal)
		c.fill(image.Rect(0, y, way*(length-hem), y+1).Add(top), cloth)
	}
	c.fill(image.Rect(0, 0, way*max(side/24, 1), side/2).Add(top), art().Colours.BlackGoal)
}
