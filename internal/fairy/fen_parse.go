package fairy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxFEN has room for the longest list of en-passant squares that a move can leave.
const maxFEN = 4 << 10

// ParseFEN returns a game from a position as [Game.FEN] writes it; the
// counters may be left out. A piece counts as unmoved where the set-up has it,
// unless the castling rights deny that.
func (v *Variant) ParseFEN(fen string) (*Game, error) {
	if len(fen) > maxFEN {
		return nil, fmt.Errorf("a position has at most %d KiB", maxFEN>>10)
	}
	fields := strings.Fields(fen)
	checks := ""
	if len(fields) > 4 && v.Rules.countsChecks() && strings.Contains(fields[4], "+") {
		checks = fields[4]
		fields = slices.Delete(fields, 4, 5)
	}
	if len(fields) == 4 {
		fields = append(fields, "0", "1")
	}
	if len(fields) != 6 || fields[1] != "w" && fields[1] != "b" {
		return nil, errors.New("a position has its placement, w or b, castling rights, en passant, and then two counters or none")
	}
	p, err := v.place(fields[0], fields[1] == "b")
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(p.readRights(fields[2]), p.readEnPassant(fields[3]), p.readChecks(checks), p.checkRoyalSafe()); err != nil {
		return nil, err
	}
	quiet, badQuiet := strconv.ParseUint(fields[4], 10, 16)
	number, badNumber := strconv.ParseUint(fields[5], 10, 16)
	if badQuiet != nil || badNumber != nil || number == 0 {
		return nil, errors.New("the counters are whole numbers, the first from 0 and the second from 1")
	}
	return begin(p, history{quiet: int(quiet), played: 2*int(number-1) + sideOf(p.black)}), nil
}

func (p *Position) readChecks(field string) error {
	if field == "" {
		return nil
	}
	white, black, _ := strings.Cut(field, "+")
	for side, text := range [...]string{white, black} {
		least := 0
		if side == sideOf(p.black) { // or it would have won a move ago
			least = min(1, p.variant.Rules.Checks[side])
		}
		left, err := numberIn(text, least, p.variant.Rules.Checks[side])
		if err != nil {
			return fmt.Errorf("the checks that a side has still to give are %w", err)
		}
		p.checksLeft[side] = uint8(left)
	}
	return nil
}

// place reads the first field of a FEN. Every piece is taken as moved.
func (v *Variant) place(placement string, black bool) (Position, error) {
	files, ranks := v.start.board.Size()
	p := Position{board: Board{files: files, ranks: ranks}, variant: v, black: black, royals: [2]Square{noSquare, noSquare}}
	p.checksLeft = Sides[uint8]{uint8(v.Rules.Checks[0]), uint8(v.Rules.Checks[1])}
	rows := strings.Split(placement, "/")
	if len(rows) != ranks {
		return p, fmt.Errorf("the board has %d ranks, and the placement %d", ranks, len(rows))
	}
	for i, row := range rows {
		if err := p.placeRank(ranks-1-i, row); err != nil {
			return p, fmt.Errorf("rank %d: %w", ranks-i, err)
		}
	}
	switch {
	case p.lostRoyal(false) || p.lostRoyal(true):
		return p, fmt.Errorf("each side needs its royal piece, %c", v.Rules.Royal.Of(p.lostRoyal(true)))
	case p.worstSteps(false) > maxSideSteps || p.worstSteps(true) > maxSideSteps:
		return p, fmt.Errorf("one side's pieces have too many paths: with their promotions they pass %d steps", maxSideSteps)
	}
	return p, nil
}

// checkRoyalSafe refuses a position in which a royal piece could be taken where mate
// wins. It needs to know what is unmoved, and what can be taken en passant.
func (p *Position) checkRoyalSafe() error {
	if p.inCheck(!p.black) {
		return errors.New("the side that has just moved is in check")
	}
	return nil
}

func (p *Position) placeRank(rank int, row string) error {
	file := 0
	for ; row != "" && file < p.board.files; file++ {
		if rest := strings.TrimLeft(row, "0123456789"); rest != row && row[0] != '0' {
			gap, _ := strconv.Atoi(row[:len(row)-len(rest)])
			file, row = file+min(gap, maxSide+1)-1, rest
			continue
		}
		piece, ok := pieceOf(row[0])
		if !ok || p.variant.Kind(piece) == nil {
			return fmt.Errorf("%.1q is not one of the variant's pieces", row)
		}
		if p.variant.Royal(piece) {
			if *p.royal(piece.Black()) != noSquare {
				return fmt.Errorf("a side has one royal piece, and this is a second %c", piece.Letter())
			}
			piece, *p.royal(piece.Black()) = piece|royalBit, squareAt(file, rank)
		}
		p.board.set(squareAt(file, rank), piece)
		row = row[1:]
	}
	if row != "" || file != p.board.files {
		return fmt.Errorf("it does not have exactly %d squares", p.board.files)
	}
	return nil
}

func (p *Position) readRights(rights string) error {
	if rights != "-" && strings.Trim(rights, allRights) != "" {
		return fmt.Errorf("castling rights are - or some of %s, not %.8q", allRights, rights)
	}
	for s, piece := range p.board.Pieces() {
		if piece == p.variant.start.board.cells[s].moved() {
			p.board.cells[s] |= unmovedBit
		}
	}
	for _, right := range p.castlingRights() {
		if _, partner, _ := p.pairOf(right); !strings.ContainsRune(rights, right) {
			p.board.cells[partner] &^= unmovedBit
		}
	}
	for _, right := range strings.Trim(rights, "-") {
		if !strings.ContainsRune(p.castlingRights(), right) {
			return fmt.Errorf("the castling right %c needs both of its pieces on their first squares", right)
		}
	}
	return nil
}

func (p *Position) readEnPassant(field string) error {
	if field == "-" {
		return nil
	}
	list, victimName, named := strings.Cut(field, "@")
	var trail []Square
	for name := range strings.SplitSeq(list, ",") {
		s, err := p.board.Square(name)
		if err != nil {
			return fmt.Errorf("en passant: %w", err)
		}
		trail = append(trail, s)
	}
	if !named {
		victimName = p.usualVictim(trail).String()
	}
	victim, err := p.board.Square(victimName)
	if err != nil || p.board.cells[victim] == 0 || p.board.cells[victim].Black() == p.black {
		return errors.New("en passant: the side that has just moved has nothing there to be taken")
	}
	p.board.AllowEnPassant(victim, trail...)
	return nil
}
