package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/internal/fairy"
)

type betzaCommand struct{}

// betzaQuestion is one line of input.
type betzaQuestion struct {
	XBetza       string
	EPOnJoint    bool `json:"ep_on_joint"`
	Files, Ranks int
	Board        map[string]string // such as "e4": "wL"
	From         string
	Unmoved      []string
	EPRight      *struct {
		Victim  string
		Squares []string
	} `json:"ep_right"`
}

type betzaMove struct {
	To       string   `json:"to"`
	Clicks   []string `json:"clicks"`
	Name     string   `json:"name"`
	Captures []string `json:"captures,omitempty"`
}

// Run answers each question with one line of JSON.
func (c *betzaCommand) Run(ctx context.Context, std streams) error {
	out := json.NewEncoder(std.out)
	out.SetEscapeHTML(false)
	return eachLineUpTo(ctx, std.in, 64<<10, func(line string) error {
		var question betzaQuestion
		if err := json.Unmarshal([]byte(line), &question); err != nil {
			return fmt.Errorf("each line must be one JSON object with xbetza, board and from: %w", err)
		}
		moves, err := question.answer()
		if err != nil {
			return err
		}
		return out.Encode(map[string][]betzaMove{"moves": moves})
	})
}

func (q *betzaQuestion) answer() ([]betzaMove, error) {
	movement, err := fairy.ParseMovement(q.XBetza)
	if err == nil {
		err = movement.Doubt()
	}
	if err != nil {
		return nil, fmt.Errorf("xbetza: %w", err)
	}
	if q.EPOnJoint {
		movement = movement.WithEnPassantOnJoints()
	}
	board, err := q.setUp()
	if err != nil {
		return nil, err
	}
	from, err := board.Square(q.From)
	if err != nil {
		return nil, fmt.Errorf("from: %w", err)
	} else if board.At(from) == 0 {
		return nil, fmt.Errorf("from: the board has no piece on %s", from)
	}
	moves := []betzaMove{}
	for _, e := range fairy.Entries(movement.Moves(board, from)) {
		moves = append(moves, betzaMove{e.To().String(), squareNames(e.Clicks), e.Name, squareNames(board.Captures(e.Move))})
	}
	return moves, nil
}

func (q *betzaQuestion) setUp() (*fairy.Board, error) {
	board, err := fairy.NewBoard(cmp.Or(q.Files, 8), cmp.Or(q.Ranks, 8))
	if err != nil {
		return nil, err
	}
	for name, piece := range q.Board {
		square, err := board.Square(name)
		if err != nil {
			return nil, fmt.Errorf("board: %w", err)
		}
		recase := map[string]func(string) string{"w": strings.ToUpper, "b": strings.ToLower}[piece[:min(len(piece), 1)]]
		if len(piece) != 2 || recase == nil || board.Put(square, recase(piece)[1], slices.Contains(q.Unmoved, name)) != nil {
			return nil, fmt.Errorf("board: a piece is w or b and then its letter, such as wL, not %.8q", piece)
		}
	}
	if _, err := parseEach(q.Unmoved, board.Square); err != nil {
		return nil, fmt.Errorf("unmoved: %w", err)
	}
	if q.EPRight != nil {
		squares, err := parseEach(append([]string{q.EPRight.Victim}, q.EPRight.Squares...), board.Square)
		if err != nil {
			return nil, fmt.Errorf("ep_right: %w", err)
		}
		board.AllowEnPassant(squares[0], squares[1:]...)
	}
	return board, nil
}

func squareNames(squares []fairy.Square) (names []string) {
	for _, square := range squares {
		names = append(names, square.String())
	}
	return names
}
