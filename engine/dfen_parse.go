package engine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const maxMoveNumber = 1_000_000

// ParseDFEN reads "placement side castling targets clock move dice", of which
// the last three may be missing. Dice mean that the mover has just rolled them.
//
// It refuses, naming the cause, a position that cannot be played from. A
// castling right whose king or rook is not at home is dropped.
func ParseDFEN(dfen string) (Game, error) {
	fields := strings.Fields(dfen)
	if len(fields) < 4 || len(fields) > 7 {
		return Game{}, fmt.Errorf("bad DFEN: want 4 to 7 fields (placement side castling targets clock move dice), got %d", len(fields))
	}
	g := Game{move: 1}
	readers := []func(string) error{
		g.board.readPlacement, g.board.readSide, g.board.readCastling, g.board.readTargets,
		g.board.readClock, g.readMove, g.readDice,
	}
	for i, field := range fields {
		if err := readers[i](field); err != nil {
			return Game{}, fmt.Errorf("bad DFEN: %w", err)
		}
	}
	return g, nil
}

func (p *position) readPlacement(field string) error {
	rows := strings.Split(field, "/")
	if len(rows) != 8 {
		return fmt.Errorf("the placement needs 8 ranks, not %d", len(rows))
	}
	for i, row := range rows {
		if err := p.readRank(7-i, row); err != nil {
			return err
		}
	}
	for side := White; side <= Black; side++ {
		if kings := p.pieces(side, King).count(); kings != 1 {
			return fmt.Errorf("%v needs one king, not %d", side, kings)
		}
	}
	if stranded := p.kinds[Pawn-1] & (rank1 | rank8); stranded != 0 {
		return fmt.Errorf("a pawn cannot stand on %v", stranded.first())
	}
	return nil
}

func (p *position) readRank(rank int, row string) error {
	file := 0
	for _, letter := range row {
		if letter >= '1' && letter <= '8' {
			file += int(letter - '0')
			continue
		}
		piece, ok := pieceOf(letter)
		if !ok {
			return fmt.Errorf("%q on rank %d is not a piece", letter, rank+1)
		}
		if file < 8 {
			p.toggle(piece, Square(8*rank+file).bit())
		}
		file++
	}
	if file != 8 {
		return fmt.Errorf("rank %d needs 8 squares, not %d", rank+1, file)
	}
	return nil
}

func (p *position) readSide(field string) error {
	if field != "w" && field != "b" {
		return fmt.Errorf("the side to move is w or b, not %.16q", field)
	}
	p.mover = Side(strings.Index(sideLetters, field))
	return nil
}

func (p *position) readCastling(field string) error {
	if field != "-" && strings.Trim(field, "KQkq") != "" {
		return fmt.Errorf("castling rights are letters of KQkq or -, not %.16q", field)
	}
	for _, right := range castlingRights {
		atHome := p.pieces(right.side, King).has(right.king) && p.pieces(right.side, Rook).has(right.rook)
		if atHome && strings.ContainsRune(field, right.letter) {
			p.castling |= right.rook.bit()
		}
	}
	return nil
}

func (p *position) readTargets(field string) error {
	if field == "-" {
		return nil
	}
	possible := (p.pieces(White, Pawn)&rank4)>>8 | (p.pieces(Black, Pawn)&rank5)<<8
	for rest := field; rest != ""; rest = rest[2:] {
		target, ok := parseSquare(rest[:min(2, len(rest))])
		switch {
		case !ok:
			return fmt.Errorf("en passant targets are squares such as a3c3, or -, not %.16q", field)
		case !(rank3 | rank6).has(target):
			return fmt.Errorf("the en passant target %v is not on rank 3 or 6", target)
		case !possible.has(target):
			return fmt.Errorf("the en passant target %v has no pawn that could have passed it", target)
		}
		p.targets |= target.bit()
	}
	return nil
}

func (p *position) readClock(field string) error {
	clock, err := strconv.Atoi(field)
	if err != nil || clock < 0 {
		return fmt.Errorf("the half-move clock is a whole number from 0, not %.16q", field)
	}
	p.clock = uint8(min(clock, maxClock))
	return nil
}

func (g *Game) readMove(field string) (err error) {
	g.move, err = strconv.Atoi(field)
	if err != nil || g.move < 1 || g.move > maxMoveNumber {
		return fmt.Errorf("the move number is from 1 to %d, not %.16q", maxMoveNumber, field)
	}
	return nil
}

func (g *Game) readDice(field string) error {
	if field == "-" {
		return nil
	}
	var roll [3]Kind
	for i, letter := range field {
		piece, ok := pieceOf(letter)
		if !ok {
			return fmt.Errorf("dice are letters of PNBRQK, not %q", letter)
		}
		if i >= len(roll) {
			return errors.New("there are more than three dice")
		}
		roll[i] = piece.Kind
	}
	g.startTurn(roll)
	return nil
}
