package fairy_test

import (
	"fmt"
	"log"

	"github.com/rollroom/rollroom/engine/fairy"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleParseVariant() {
	variant := must(fairy.ParseVariant(`name = Corner
size = 4x4
start = k3/2P1/1K2/4
[K]
name = King
moves = K
[R]
name = Rook
moves = R
[P]
name = Pawn
moves = fmWfcF
promotes = R`))
	start := variant.Start()
	for square, piece := range start.Position().Board().Pieces() {
		kind := variant.Kind(piece)
		fmt.Println(square, kind.Name, piece.Black(), variant.Royal(piece), kind.Promotes())
	}
	_, _, err := start.Play("b2b3")
	fmt.Println(len(start.Entries()), "moves;", err)

	game, move, _ := start.Play("c3c4r")
	king, check := game.Position().Check()
	fmt.Println(move.From(), move.To(), variant.Kind(move.Promotion()).Name, king, check)
	fmt.Println(game.Ending() == fairy.Checkmate, game.Outcome() == fairy.Lost, game.Position().Beaten())
	fmt.Println(game.FEN(), start.Position().After(move) == *game.Position())
	fmt.Println(must(variant.ParseFEN(game.FEN())).Position().BlackToMove())
	// Output:
	// b2 King false true false
	// c3 Pawn false false true
	// a4 King true true false
	// 6 moves; "b2b3" is not a legal move
	// c3 c4 Rook a4 true
	// true true true
	// k1R1/4/1K2/4 b - - 0 1 true
	// true
}

func ExampleParseMovement() {
	checker := must(fairy.ParseMovement("fmFfcafmF"))
	board := must(fairy.NewBoard(8, 8))
	from := must(board.Square("d4"))
	_ = board.Put(from, 'X', false)
	_ = board.Put(must(board.Square("e5")), 'p', false)
	for _, entry := range fairy.Entries(checker.Moves(board, from)) {
		fmt.Printf("%s %v %v\n", entry.Name, entry.Clicks, board.Captures(entry.Move))
	}
	fmt.Println(checker.Diagram())
	// Output:
	// d4c5 [d4 c5] []
	// d4f6xe5 [d4 e5 f6] [e5]
	// [h...h .m.m. ..@.. ..... .....]
}
