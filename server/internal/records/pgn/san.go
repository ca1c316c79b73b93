package pgn

import (
	"strconv"

	"github.com/rollroom/rollroom/internal/fairy"
)

// spelling gives the letters of the pieces that a variant's moves do not write as its FEN does.
type spelling map[byte]byte

// lettersOf is by a variant's known name. Xiangqi's FEN has N and B for the horse and the elephant.
var lettersOf = map[string]spelling{"xiangqi": {'N': 'H', 'B': 'E'}}

func (s spelling) letter(kind *fairy.Kind) string {
	if other, respelt := s[kind.Letter]; respelt {
		return string(other)
	}
	return string(kind.Letter)
}

// san writes a move in standard algebraic notation. What that cannot tell, such as a capture on
// the way, is written from square to square, with the move's full name in a comment.
func (s spelling) san(game *fairy.Game, move fairy.Entry, next *fairy.Game) string {
	position := game.Position()
	board, variant := position.Board(), position.Variant()
	kind := variant.Kind(board.At(move.From()))
	plain := move.From().String() + move.To().String()
	var promotion string
	if piece := move.Promotion(); piece != 0 {
		promotion, plain = "="+s.letter(variant.Kind(piece)), plain+string(piece.Letter()|('a'-'A'))
	}
	if castling := castlingOf(position, move.Move); castling != "" {
		return castling + checkMark(next)
	}
	var takes string
	if len(board.Captures(move.Move)) > 0 {
		takes = "x"
	}
	rest := takes + move.To().String() + promotion + checkMark(next)
	if move.Name != plain || move.Castling() || move.From() == move.To() {
		return s.letter(kind) + move.From().String() + rest + " {" + move.Name + "}"
	}
	if kind.Letter == 'P' && kind.Promotes() {
		return origin(position, move.Move, takes != "" || move.From().File() != move.To().File()) + rest
	}
	return s.letter(kind) + origin(position, move.Move, false) + rest
}

// castlingOf knows only the two that end on the c-file and the last file but one.
func castlingOf(position *fairy.Position, move fairy.Move) string {
	const cFile = 2
	files, _ := position.Board().Size()
	partner, _, _ := move.Carried()
	switch {
	case !move.Castling():
		return ""
	case partner > move.From() && move.To().File() == files-2:
		return "O-O"
	case partner < move.From() && move.To().File() == cFile:
		return "O-O-O"
	default:
		return ""
	}
}

// origin returns as little of the piece's square as sets it apart from the others of its kind that can go there.
func origin(position *fairy.Position, move fairy.Move, withFile bool) string {
	board, from := position.Board(), move.From()
	var rivals, onFile, onRank bool
	for _, other := range position.Moves() {
		if at := other.From(); other.To() == move.To() && at != from && board.At(at).Letter() == board.At(from).Letter() {
			rivals, onFile, onRank = true, onFile || at.File() == from.File(), onRank || at.Rank() == from.Rank()
		}
	}
	switch {
	case !rivals && !withFile:
		return ""
	case !onFile:
		return from.String()[:1]
	case !onRank && !withFile:
		return strconv.Itoa(from.Rank() + 1)
	default:
		return from.String()
	}
}

func checkMark(game *fairy.Game) string {
	switch _, check := game.Position().Check(); {
	case !check:
		return ""
	case game.Ending() == fairy.Checkmate:
		return "#"
	default:
		return "+"
	}
}
