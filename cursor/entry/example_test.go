package entry_test

import (
	"fmt"

	"github.com/rollroom/rollroom/cursor"
	"github.com/rollroom/rollroom/cursor/entry"
)

func Example() {
	e2, e3, e4 := cursor.Square{File: 4, Rank: 1}, cursor.Square{File: 4, Rank: 2}, cursor.Square{File: 4, Rank: 3}
	board := cursor.Board{Files: 8, Ranks: 8}
	e := entry.New(board, []entry.Move{
		{Name: "e2e3", Steps: []entry.Step{{Square: e2}, {Square: e3}}},
		{Name: "e2e4", Steps: []entry.Step{{Square: e2}, {Square: e4}}, DoubleStep: true},
	}, board.Seed())

	e.OK()
	fmt.Println("holding", e.Path()[0], "over", e.Cursor())
	e.Arrow(cursor.Down, false)
	if move, ok := e.Completes(); ok {
		fmt.Println("OK plays", move.Name)
	}
	// Output:
	// holding e2 over e4
	// OK plays e2e3
}
