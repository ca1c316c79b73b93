package stage

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Glance is a game in brief, with its position. Many viewers share one, so nobody may change it.
type Glance struct {
	Summary
	Board *pb.SmallBoard
}

// Glance returns the scene in brief.
func (s *Scene) Glance() Glance {
	return Glance{s.Summary, SmallBoard(s.Table.GetBoard(), s.Table.GetLastActions())}
}

// Deserted reports whether a player of an unfinished game has been away for so long that it could be claimed.
func (s *Scene) Deserted() bool {
	gone := func(p *pb.Player) bool { return !p.GetConnected() && p.GetClaimInMs() == 0 }
	return s.Result == nil && !s.Table.GetPaused() && (gone(s.Table.GetWhite()) || gone(s.Table.GetBlack()))
}

// usualPieces are those that a small board need not name.
var usualPieces = map[string]string{"P": "pawn", "N": "knight", "B": "bishop", "R": "rook", "Q": "queen", "K": "king"}

// SmallBoard packs a board, and marks the last of some actions on it.
func SmallBoard(board *pb.Board, actions []*pb.Action) *pb.SmallBoard {
	squares := strings.Join(board.GetRows(), "")
	small := &pb.SmallBoard{
		Files: board.GetFiles(), Ranks: board.GetRanks(),
		Occupied: make([]byte, (len(squares)+7)/8), Letters: strings.ReplaceAll(squares, ".", ""),
		Areas: board.GetAreas(),
	}
	for i := range len(squares) {
		if squares[i] != '.' {
			small.Occupied[i/8] |= 0x80 >> (i % 8)
		}
	}
	inPlay := strings.ToUpper(small.GetLetters())
	small.Pieces = slices.DeleteFunc(slices.Clone(board.GetPieces()), func(piece *pb.PieceName) bool {
		usual := strings.EqualFold(piece.GetName(), usualPieces[piece.GetLetter()]) && !piece.GetAltered()
		return usual || !strings.Contains(inPlay, piece.GetLetter())
	})
	if len(actions) > 0 {
		small.Moved = squaresMoved(board, actions[len(actions)-1])
	}
	return small
}

// Unnamed returns a copy of a board without its pieces' names. It still lists each letter that would pass for a usual piece.
func Unnamed(board *pb.SmallBoard) *pb.SmallBoard {
	bare := proto.CloneOf(board)
	bare.Pieces = nil
	for _, piece := range board.GetPieces() {
		if usualPieces[piece.GetLetter()] != "" {
			bare.Pieces = append(bare.Pieces, &pb.PieceName{Letter: piece.GetLetter()})
		}
	}
	return bare
}

func squaresMoved(board *pb.Board, action *pb.Action) (numbers []byte) {
	if len(action.GetSlides()) == 0 {
		return nil
	}
	slide := action.GetSlides()[0]
	for _, name := range [...]string{slide.GetFrom(), slide.GetTo()} {
		if square, ok := cursor.ParseSquare(name); ok {
			row := int(board.GetRanks()) - 1 - int(square.Rank)
			numbers = append(numbers, byte(row*int(board.GetFiles())+int(square.File)))
		}
	}
	return numbers
}
