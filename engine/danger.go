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
// more action. It tries only actions that can add an attacker: those that land
// on an attacking square, open a line to the king, promote or take en passant.
func (p *position) addSecondActions(found *[King + 1]pool, dice pool) {
	king, occupied := p.enemyKing().first(), p.occupied()
	inSight := attacks(Piece{Kind: Queen}, king, occupied)
	var buffer actionBuffer
	for ; dice != 0; dice = dice.otherKinds() {
		kind := dice.firstKind()
		promising := attacks(Piece{p.mover.Other(), kind}, king, occupied)
		if kind == Pawn {
			promising |= rank1 | rank8 | p.targets
		}
		for pieces := p.pieces(p.mover, kind); pieces != 0; pieces = pieces.rest() {
			from := pieces.first()
			destinations := p.destinations(kind, from, 0) // castling would leave no die to capture with
			if !inSight.has(from) {
				destinations &= promising
			}
			for _, a := range p.appendActions(buffer[:0], kind, from, destinations&^king.bit()) {
				next := *p
				next.play(a, 0)
				found[kind] |= next.kingAttackers()
			}
		}
	}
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
