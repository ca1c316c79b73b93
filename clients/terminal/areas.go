package terminal

import (
	"slices"

	"charm.land/lipgloss/v2"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

var river = lipgloss.NewStyle().Foreground(lipgloss.Color("17")).Background(lipgloss.Color("117"))

// ground is how a square looks when nothing marks it.
type ground struct{ edge, shade string }

// These have a light square's ground, and then a dark one's.
var (
	plainGrounds  = [2]ground{{" ", "223"}, {" ", "180"}}
	palaceGrounds = [2]ground{{":", "217"}, {":", "174"}}
	goalGrounds   = [2]ground{{"^", "229"}, {"^", "185"}}
)

// areas reads a board's palaces, goals and river. Rows count from Black's side.
type areas struct{ board *pb.Board }

func (a areas) ground(file, row int) ground {
	dark := (file + len(a.board.GetRows()) - row) % 2
	switch {
	case a.has(pb.AreaKind_AREA_KIND_WHITE_GOAL, file, row) || a.has(pb.AreaKind_AREA_KIND_BLACK_GOAL, file, row):
		return goalGrounds[dark]
	case a.has(pb.AreaKind_AREA_KIND_PALACE, file, row):
		return palaceGrounds[dark]
	default:
		return plainGrounds[dark]
	}
}

func (a areas) riverAbove(row int) bool {
	return row > 0 && a.has(pb.AreaKind_AREA_KIND_BANK, 0, row) != a.has(pb.AreaKind_AREA_KIND_BANK, 0, row-1)
}

func (a areas) has(kind pb.AreaKind, file, row int) bool {
	bit := row*len(a.board.GetRows()[0]) + file
	return slices.ContainsFunc(a.board.GetAreas(), func(area *pb.Area) bool {
		squares := area.GetSquares()
		return area.GetKind() == kind && bit/8 < len(squares) && squares[bit/8]&(0x80>>(bit%8)) != 0
	})
}
