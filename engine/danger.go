package engine

// Danger returns how many of the 216 ordered rolls would let attacker capture
// the king, if it began a turn on the board as it stands. It ignores whose turn
// it is and any dice already rolled, and is 0 once a king has fallen.
func (g Game) Danger(attacker Side) int {
	p := g.board
	if p.kinds[King-1].count() < 2 {
		return 0
	}
	p.handTo(attacker)

	var found threats
	direct := p.kingAttackers()
	found[0][0] = direct
	// A roll with a die that captures at once is counted already, so the search
	// need not prepare with such a die.
	dice := oneOfEach &^ direct
	var buffer actionBuffer
	for _, a := range p.actions(buffer[:0], dice) {
		next := p
		next.play(a, dice)
		attackers := next.kingAttackers()
		if p.castles(a) {
			found[King][Rook] |= attackers
			continue
		}
		kind := p.kindAt(a.From())
		found[kind][0] |= attackers
		next.addSecondActions(&found[kind], dice&^found[kind][0])
	}
	return found.winningRolls()
}

// threats holds, for the two dice spent in preparation, the dice that then
// capture the king. Index 0 stands for no die.
type threats [King + 1][King + 1]pool

func (t *threats) winningRolls() (rolls int) {
	var after threats // as t, in either order and with either die left unspent
	for a := Pawn; a <= King; a++ {
		for b := Pawn; b <= King; b++ {
			after[a][b] = t[0][0] | t[a][0] | t[b][0] | t[a][b] | t[b][a]
		}
	}
	for a := Pawn; a <= King; a++ {
		for b := Pawn; b <= King; b++ {
			for c := Pawn; c <= King; c++ {
				if after[a][b].has(c) || after[a][c].has(b) || after[b][c].has(a) {
					rolls++
				}
			}
		}
	}
	return rolls
}

// addSecondActions records, by the die spent, what attacks the king after one
// more action.
func (p *position) addSecondActions(found *[King + 1]pool, dice pool) {
	var buffer actionBuffer
	// Castling would leave no die to capture with.
	for _, a := range p.threateningActions(buffer[:0], dice, false) {
		next := *p
		next.play(a, 0)
		found[p.kindAt(a.From())] |= next.kingAttackers()
	}
}

// threateningActions appends the actions that can add an attacker of the king:
// those that land on an attacking square, open a line to the king, promote,
// take en passant or, if asked for, castle.
func (p *position) threateningActions(dst []Action, dice pool, castling bool) []Action {
	king, occupied := p.enemyKing().first(), p.occupied()
	near := &around[king]
	diagonal, straight := slide(&near.diagonals, occupied), slide(&near.straights, occupied)
	promising := [King]bitboard{
		king.bit().forward(p.mover.Other()).beside() | rank1 | rank8 | p.targets,
		near.knight, diagonal, straight, diagonal | straight, near.king,
	}
	screens := p.screens(&near.diagonals, diagonal, Bishop) | p.screens(&near.straights, straight, Rook)
	for left := dice; left != 0; left = left.otherKinds() {
		kind := left.firstKind()
		for pieces := p.pieces(p.mover, kind); pieces != 0; pieces = pieces.rest() {
			from := pieces.first()
			destinations := p.destinations(kind, from, 0)
			if !screens.has(from) {
				destinations &= promising[kind-1]
			}
			if castling && kind == King && dice.has(Rook) {
				destinations |= p.castlingDestinations(from.bit())
			}
			if destinations &^= king.bit(); destinations != 0 {
				dst = p.appendActions(dst, kind, from, destinations)
			}
		}
	}
	return dst
}

// screens returns the mover's pieces in the king's sight, on those of its lines
// where a queen or the given slider stands right behind one of them.
func (p *position) screens(lines *[2]line, inSight bitboard, slider Kind) (squares bitboard) {
	nearest := inSight & p.sides[p.mover&1]
	behind := (p.pieces(p.mover, slider) | p.pieces(p.mover, Queen)) &^ nearest
	for _, l := range lines {
		if reach := l.reach(p.occupied() &^ nearest); reach&behind != 0 {
			squares |= reach & nearest
		}
	}
	return squares
}

// kingAttackers returns one die for each kind that can capture the king at once.
func (p *position) kingAttackers() (dice pool) {
	king, occupied := p.enemyKing(), p.occupied()
	near := &around[king.first()]
	diagonal, straight := slide(&near.diagonals, occupied), slide(&near.straights, occupied)
	origins := [King]bitboard{
		king.forward(p.mover.Other()).beside(), near.knight, diagonal, straight, diagonal | straight, near.king,
	}
	for kind := Pawn; kind <= King; kind++ {
		if origins[kind-1]&p.pieces(p.mover, kind) != 0 {
			dice |= dieAt(0, kind)
		}
	}
	return dice
}
