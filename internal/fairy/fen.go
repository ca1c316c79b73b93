package fairy

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// FEN writes the game's position. Castling rights are K and Q for the partners
// on the last file and the first. En passant lists its squares with commas, then
// "@" and the victim unless that stands one rank beyond the last of them. Where checks
// are counted, those that White and Black have still to give follow, as in "3+2".
func (g *Game) FEN() string {
	p := &g.position
	side := map[bool]string{false: "w", true: "b"}[p.black]
	passant := strings.TrimPrefix(p.board.trail.prefixed(","), ",")
	if passant != "" && p.board.lastMover != p.usualVictim(p.board.trail.all()) {
		passant += "@" + p.board.lastMover.String()
	}
	if passant = cmp.Or(passant, "-"); p.variant.Rules.countsChecks() {
		passant += fmt.Sprintf(" %d+%d", p.ChecksLeft(false), p.ChecksLeft(true))
	}
	return fmt.Sprint(p.placement(), " ", side, " ", cmp.Or(p.castlingRights(), "-"), " ", passant, " ", g.quiet, g.played/2+1)
}

func (p *Position) placement() string {
	rows := make([]string, p.board.ranks)
	for rank := range rows {
		var row []byte
		gap := 0
		for file := 0; file <= p.board.files; file++ {
			piece := p.board.cells[squareAt(file, rank)]
			if piece == 0 && file < p.board.files {
				gap++
				continue
			}
			if gap > 0 {
				row, gap = strconv.AppendInt(row, int64(gap), 10), 0
			}
			if piece != 0 {
				row = append(row, piece.Letter())
			}
		}
		rows[len(rows)-1-rank] = string(row)
	}
	return strings.Join(rows, "/")
}

const allRights = "KQkq"

// pairOf returns the squares of the royal piece and the partner that a letter of allRights stands for.
func (p *Position) pairOf(right rune) (royal, partner Square, ok bool) {
	for _, c := range p.variant.Rules.Castlings.Of(right > 'Z') {
		if c.Partner > c.From == (right == 'K' || right == 'k') {
			return c.From, c.Partner, true
		}
	}
	royal = *p.royal(right > 'Z')
	if royal == noSquare || len(p.variant.Kind(p.board.cells[royal]).Movement.castlings) == 0 {
		return 0, 0, false
	}
	if partner = squareAt(0, royal.Rank()); right == 'K' || right == 'k' {
		partner = squareAt(p.board.files-1, royal.Rank())
	}
	return royal, partner, partner != royal
}

func (p *Position) mayCastle(right rune) bool {
	royal, partner, ok := p.pairOf(right)
	return ok && p.board.cells[royal].unmoved() && p.board.cells[partner].unmoved()
}

func (p *Position) castlingRights() (rights string) {
	for _, right := range allRights {
		if p.mayCastle(right) {
			rights += string(right)
		}
	}
	return rights
}

func (p *Position) usualVictim(trail []Square) Square {
	victim, _ := p.board.shift(trail[len(trail)-1], vector{y: map[bool]int{false: -1, true: 1}[p.black]})
	return victim
}
