package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollroom/rollroom/server/game"
)

const (
	// A position's text is the ranks from the eighth down, the mover, and the
	// number of moves since a jump or a man's move.
	opening = ".m.m.m.m/m.m.m.m./.m.m.m.m/......../......../M.M.M.M./.M.M.M.M/M.M.M.M. b 0"
	// drawAfter such moves, forty by each side, the game is drawn.
	drawAfter = 80
)

var draughts = game.Rules{
	ID: "draughts", Name: "English draughts", About: "Black starts, and a piece that can jump must. Leave the other side with no move.",
	Files: 8, Ranks: 8, Start: parse,
	Pieces: []game.Piece{{
		Letter: 'M', Name: "Man", Value: 100, About: "Steps or jumps diagonally forwards, and is crowned on the far rank.",
		Diagram: []string{"m...m", ".X.X.", "..@..", ".....", "....."},
	}, {
		Letter: 'K', Name: "Draughts king", Value: 160, About: "Steps or jumps diagonally, forwards or backwards.",
		Diagram: []string{"m...m", ".X.X.", "..@..", ".X.X.", "m...m"},
	}},
}

// position is a value, so every method works on a copy.
type position struct {
	cells [8][8]byte // by rank, then file
	mover game.Side
	quiet int
}

var (
	sides   = map[string]game.Side{"w": game.White, "b": game.Black}
	owners  = [256]game.Side{'M': game.White, 'K': game.White, 'm': game.Black, 'k': game.Black}
	crowned = map[byte]byte{'M': 'K', 'm': 'k'}
	farRank = map[byte]int8{'M': 7, 'm': 0}
)

func parse(text string) (game.Position, error) {
	if text == "" {
		text = opening
	}
	var p position
	var board, mover string
	_, err := fmt.Sscanf(text, "%s %s %d", &board, &mover, &p.quiet)
	rows := strings.Split(board, "/")
	if p.mover = sides[mover]; err != nil || p.mover == game.Nobody || p.quiet < 0 || len(rows) != 8 {
		return nil, errors.New("a position is written like " + opening)
	}
	for i, row := range rows {
		if len(row) != 8 {
			return nil, errors.New("a rank has eight squares")
		}
		for file, letter := range []byte(row) {
			switch rank := 7 - i; {
			case letter == '.':
			case owners[letter] == game.Nobody || (file+rank)%2 == 1:
				return nil, errors.New("the pieces are M, K, m and k, and stand on dark squares")
			default:
				p.cells[rank][file] = letter
			}
		}
	}
	return p, nil
}

func (p position) String() string {
	var rows []string
	for _, rank := range slices.Backward(p.cells[:]) {
		rows = append(rows, strings.ReplaceAll(string(rank[:]), "\x00", "."))
	}
	return fmt.Sprintf("%s %c %d", strings.Join(rows, "/"), " wb"[p.mover], p.quiet)
}

func (p position) At(s game.Square) byte { return p.cells[s.Rank][s.File] }
func (p position) Mover() game.Side      { return p.mover }

func (p position) Result() game.Result {
	switch {
	case len(p.legal()) == 0:
		return game.Result{Winner: p.mover.Other(), Ending: game.NoMoves}
	case p.quiet >= drawAfter:
		return game.Result{Ending: game.NoProgress}
	default:
		return game.Result{}
	}
}

func (p position) Moves() []game.Move {
	if p.quiet >= drawAfter {
		return nil
	}
	return p.legal()
}

// legal returns the jumps or, if there are none, the steps.
func (p position) legal() []game.Move {
	var steps, jumps []game.Move
	for i := range int8(64) {
		from := game.Square{File: i % 8, Rank: i / 8}
		if owners[p.At(from)] != p.mover {
			continue
		}
		jumps = p.jumps(jumps, []game.Square{from})
		for _, by := range directions(p.At(from)) {
			if to := shift(from, by); p.free(to) {
				steps = append(steps, move([]game.Square{from, to}, 0))
			}
		}
	}
	if len(jumps) > 0 {
		return jumps
	}
	return steps
}

// jumps adds every way to finish a path, at whose end the piece stands. A man
// that reaches the far rank has no way on, so its move ends there.
func (p position) jumps(found []game.Move, path []game.Square) []game.Move {
	from, before := path[len(path)-1], len(found)
	for _, by := range directions(p.At(from)) {
		over := shift(from, by)
		if to := shift(over, by); p.free(to) && owners[p.At(over)] == p.mover.Other() {
			found = p.hop(from, to).jumps(found, append(slices.Clip(path), to))
		}
	}
	if len(found) == before && len(path) > 1 {
		found = append(found, move(path, len(path)-1))
	}
	return found
}

// hop moves a piece, and removes any that it passes over.
func (p position) hop(from, to game.Square) position {
	p.cells[to.Rank][to.File], p.cells[from.Rank][from.File] = p.At(from), 0
	if (from.Rank+to.Rank)%2 == 0 {
		p.cells[(from.Rank+to.Rank)/2][(from.File+to.File)/2] = 0
	}
	return p
}

func (p position) Play(name string) (game.Position, error) {
	moves := p.Moves()
	found := slices.IndexFunc(moves, func(m game.Move) bool { return m.Name == name })
	if found < 0 {
		return nil, fmt.Errorf("%q is not a legal move", name)
	}
	at := moves[found].Steps[0].Square
	piece := p.At(at)
	for _, step := range moves[found].Steps[1:] {
		p, at = p.hop(at, step.Square), step.Square
	}
	king, isMan := crowned[piece]
	if isMan && at.Rank == farRank[piece] {
		p.cells[at.Rank][at.File] = king
	}
	if p.quiet++; isMan || moves[found].Capture > 0 {
		p.quiet = 0
	}
	p.mover = p.mover.Other()
	return p, nil
}

// move is named by its squares, such as c3e5g7, and entered one square at a time.
func move(path []game.Square, taken int) game.Move {
	m := game.Move{Capture: taken}
	for _, square := range path {
		m.Name += square.String()
		m.Steps = append(m.Steps, game.Step{Square: square})
	}
	return m
}

var diagonals = []game.Square{{File: -1, Rank: 1}, {File: 1, Rank: 1}, {File: -1, Rank: -1}, {File: 1, Rank: -1}}

func directions(piece byte) []game.Square {
	switch piece {
	case 'M':
		return diagonals[:2]
	case 'm':
		return diagonals[2:]
	default:
		return diagonals
	}
}

func shift(s, by game.Square) game.Square {
	return game.Square{File: s.File + by.File, Rank: s.Rank + by.Rank}
}

func (p position) free(s game.Square) bool {
	return min(s.File, s.Rank) >= 0 && max(s.File, s.Rank) < 8 && p.At(s) == 0
}
